#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/values/ids.h"
#include "engine/values/time.h"

namespace daybook {

struct Call {
  // The program's idJob.
  ItemId id{};
  std::string param1;
  std::string param2;
  std::string input;
  std::string content_type = "application/json";
  std::string idempotency_key;
  // Whether the caller reads CallResult::result.
  bool wants_result = false;
  Duration timeout{};
};

enum class Ending {
  succeeded,
  refused,       // it said no, and would say so again
  passing,       // it did nothing, and may work later: exit 75, HTTP 429 or 503, no connection
  unknown,       // it crashed, timed out or was stopped, so its effect may have happened
  cannot_start,  // a missing file or symbol: no fault of the item
};

struct CallResult {
  Ending ending = Ending::unknown;
  // The exit status, the code given to daybook_job_fail, or the HTTP status.
  int code = 0;
  // Why it did not succeed, in one line. This and `output` are always UTF-8.
  std::string message;
  // What it returned, whole and unchecked, if the call wants it.
  std::string result;
  // What it printed or answered, capped.
  std::string output;
  std::chrono::microseconds took{};
  std::optional<Duration> retry_after;
};

// A program that runs outside the engine. Any thread may call it, and no call blocks.
class OutsideProgram {
 public:
  using OnResults = std::function<void(std::vector<CallResult>)>;
  // Ends a run now, from any thread; the call in progress ends as unknown. Harmless afterwards.
  using Stop = std::function<void()>;

  virtual ~OutsideProgram() = default;

  // One worker's turn: makes the calls one after another, up to the first that does not succeed.
  // `done` gets a result for each call that was begun, so the rest certainly were not. It is called
  // once, on the event loop, never from within run(), and only when nothing of a failed call is
  // still running. Runs that overlap work in parallel.
  virtual Stop run(std::vector<Call> calls, OnResults done) = 0;
};

}  // namespace daybook
