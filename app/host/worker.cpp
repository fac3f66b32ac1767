#include "app/host/worker.h"

#include <sysexits.h>
#include <unistd.h>

#include <cstdlib>

#include "app/host/pipe.h"
#include "engine/programs/host_wire.h"
#include "engine/values/error.h"

namespace daybook::host {
namespace {

template <class Message>
void tell(const Descriptor& engine, const Message& message) {
  std::string bytes;
  host_wire::append(bytes, message);
  engine.write(bytes, "to the engine");
}

CallResult attempt(const Program& program, Call& call) {
  if (call.param1.find('\0') != std::string::npos || call.param2.find('\0') != std::string::npos) {
    return {.ending = Ending::refused,
            .code = 1,
            .message = "a parameter holds a NUL character, which no program can be given"};
  }
  return program(call);
}

bool answer(const Descriptor& engine, const host_wire::Request& request, const Program& program,
            Logbook& logbook) {
  const auto& [param1, param2, input] = request.texts;
  Call call{.id = ItemId{request.fixed.id},
            .param1 = std::string(param1),
            .param2 = std::string(param2),
            .input = std::string(input),
            .wants_result = request.fixed.wants_result != 0};
  logbook.beginCall();
  const auto start = std::chrono::steady_clock::now();
  const CallResult result = attempt(program, call);
  const auto took = std::chrono::ceil<std::chrono::microseconds>(  //
      std::chrono::steady_clock::now() - start);
  // Each answer leaves before the next call begins, so that a crash puts only one call in doubt.
  tell(engine, host_wire::Answer{{result.ending, result.code, took.count()},
                                 {result.message, result.result, logbook.takeOutput()}});
  // The engine counts a result that is too large as a failure.
  return result.ending == Ending::succeeded && result.result.size() <= limits::result_bytes;
}

}  // namespace

Ending endingOfCode(int code) {
  if (code == 0) {
    return Ending::succeeded;
  }
  return code == EX_TEMPFAIL ? Ending::passing : Ending::refused;
}

void work(const std::function<Program()>& load, Logbook& logbook) {
  const Descriptor engine(host_wire::calls_descriptor);
  Program program;
  try {
    program = load();
  } catch (const Error& error) {
    tell(engine, host_wire::Ready{{.pid = 0}, {error.what()}});
    _exit(1);
  }
  tell(engine, host_wire::Ready{{.pid = getpid()}});

  std::string received;
  while (const auto more = readWaiting(engine.get())) {
    std::string_view rest = received.append(*more);
    while (const auto request = host_wire::take<host_wire::Request>(rest)) {
      if (!answer(engine, *request, program, logbook)) {
        // Without the library's exit handlers, which might commit what the call left half done.
        _exit(1);
      }
    }
    received.erase(0, received.size() - rest.size());
  }
  std::exit(0);
}

}  // namespace daybook::host
