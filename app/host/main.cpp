// daybook-host: see engine/programs/host_wire.h for what the engine expects of it.

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>

#include "app/host/children.h"
#include "app/host/executable.h"
#include "app/host/library.h"
#include "app/host/pipe.h"
#include "engine/programs/host_wire.h"
#include "engine/values/error.h"

namespace daybook::host {
namespace {

// A signal meant for the program, such as a script's `kill 0`, must not take its warden away.
void blockSignals() {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, nullptr);
}

[[noreturn]] void becomeWorker(bool library, const std::vector<std::string>& command, Pipe& printed,
                               Logbook& logbook) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  close(host_wire::lifeline_descriptor);
  fcntl(host_wire::calls_descriptor, F_SETFD, FD_CLOEXEC);
  dup2(printed.theirs.get(), STDOUT_FILENO);
  dup2(printed.theirs.get(), STDERR_FILENO);
  // So that the lines printed just before a crash are not lost in the buffer.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  work(
      [&] {
        return library ? loadLibrary(command.front(), printed.ours.get(), logbook)
                       : prepareExecutable(command, logbook);
      },
      logbook);
}

// Returns how the worker ended, once it has or the engine has let go of the lifeline.
std::string watch(pid_t worker, Children& children, int printed, Logbook& logbook) {
  std::array<pollfd, 3> watched{{{.fd = host_wire::lifeline_descriptor, .events = POLLIN},
                                 {.fd = children.descriptor(), .events = POLLIN},
                                 {.fd = printed, .events = POLLIN}}};
  while (true) {
    poll(watched.data(), watched.size(), -1);
    if (watched[0].revents != 0) {
      return "was stopped";
    }
    if (const auto status = children.reap(worker)) {
      return describeWaitStatus(*status);
    }
    logbook.drain(printed);
  }
}

void host(bool library, const std::vector<std::string>& command) {
  blockSignals();
  // A program's own daybookctl then reaches this site, whatever the engine inherited.
  setenv("DAYBOOK_SITE", std::filesystem::current_path().c_str(), 1);
  Logbook& logbook = Logbook::create();
  Children children;
  Pipe printed = Pipe::fromProgram();
  const pid_t worker = fork();
  if (worker < 0) {
    failWithErrno(ErrorCode::unavailable, "cannot start a process");
  }
  if (worker == 0) {
    becomeWorker(library, command, printed, logbook);
  }
  close(host_wire::calls_descriptor);

  const std::string how = watch(worker, children, printed.ours.get(), logbook);
  children.endAll();
  logbook.drain(printed.ours.get());
  std::string bytes;
  host_wire::append(bytes, host_wire::Ended{{logbook.begun()}, {how, logbook.takeOutput()}});
  Descriptor(host_wire::lifeline_descriptor).write(bytes, "to the engine");
}

}  // namespace
}  // namespace daybook::host

// An exception that escapes a library is not caught here: it must end the worker as a crash does.
// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv, argv + argc);
  if (arguments.size() < 4 || arguments[1] != daybook::host_wire::version) {
    std::fputs("daybook-host runs a site's programs. Only Daybook's engine starts it.\n", stderr);
    return 2;
  }
  try {
    daybook::host::host(arguments[2] == "library", {arguments.begin() + 3, arguments.end()});
    return 0;
  } catch (const daybook::Error& error) {
    std::fprintf(stderr, "daybook-host: %s\n", error.what());
    return 1;
  }
}
