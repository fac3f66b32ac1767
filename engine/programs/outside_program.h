#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/values/ids.h"
#include "engine/values/time.h"

namespace daybook {

// What a call through a broker waits for.
enum class Awaiting {
  as_defined,     // the reply if the program has one, with a time-out that an outage suspends
  earlier_reply,  // the same, but an earlier engine has made the call, so nothing is sent
  prompt_reply,   // a reply within the time-out, come what may
  later_reply,    // only the broker's acceptance, though a reply is asked for
};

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
  Awaiting awaiting = Awaiting::as_defined;
  // Whether it is made again if its outcome is unknown.
  bool repeatable = false;
};

enum class Ending {
  succeeded,
  refused,       // it said no, and would say so again
  passing,       // it did nothing, and may work later: exit 75, HTTP 429 or 503, no connection
  unknown,       // it crashed, timed out or was stopped, so its effect may have happened
  cannot_start,  // a missing file or symbol: no fault of the item
  deferred,      // its reply is recorded whenever that comes, apart from this result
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
  // It is passing or unknown because a broker is out of reach, which is no fault of the item.
  bool outage = false;
};

// Why no call of a program can be made just now.
struct Obstacle {
  // Completes "it waits because …".
  std::string why;
  // Whether it is about to go or to be replaced, as a first attempt to connect is.
  bool brief = false;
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
