#include "app/host/library.h"

#include <dlfcn.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "engine/values/error.h"
#include "include/daybook/job.h"

namespace daybook::host {
namespace {

// What the functions of daybook/job.h work on.
struct CurrentCall {
  const Call* call = nullptr;
  CallResult result;
};
CurrentCall current;

}  // namespace

Program loadLibrary(const std::string& file, int printed, Logbook& logbook) {
  // The library finds the process as an executable would.
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);

  // RTLD_NOW, so that a missing symbol shows here and not halfway through a call.
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) {
    fail(ErrorCode::invalid, "cannot load {}", dlerror());
  }
  auto* entry = reinterpret_cast<decltype(&VA_Main)>(dlsym(library, "VA_Main"));
  if (entry == nullptr) {
    fail(ErrorCode::invalid, "{} does not export VA_Main", file);
  }

  return [entry, printed, &logbook, worker = getpid()](Call& call) {
    current = {.call = &call};
    long id = number(call.id);
    entry(call.param1.data(), call.param2.data(), &id);
    if (getpid() != worker) {
      // A copy that the library forked must not answer too.
      _exit(0);
    }
    current.call = nullptr;
    // What an executable wrote is flushed when it exits, and the same source may count on that.
    std::fflush(nullptr);
    logbook.drain(printed);
    logbook.print(current.result.result);
    if (!call.wants_result) {
      current.result.result.clear();
    }
    current.result.ending = endingOfCode(current.result.code);
    return std::move(current.result);
  };
}

}  // namespace daybook::host

using daybook::host::current;

const char* daybook_job_host_input() {
  return current.call != nullptr ? current.call->input.c_str() : "";
}

void daybook_job_host_output(const char* json) {
  daybook::appendUpTo(daybook::limits::result_bytes, current.result.result, json);
}

void daybook_job_host_fail(int code, const char* message) {
  current.result.code = code;
  current.result.message = std::string_view(message).substr(0, daybook::limits::message_bytes + 1);
}
