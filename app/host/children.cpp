#include "app/host/children.h"

#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <charconv>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "app/host/pipe.h"
#include "engine/values/error.h"

namespace daybook::host {
namespace {

// Not every kernel lists a process's children, so this asks of each process whether it is one. A
// child's id cannot pass to another process before it is reaped here.
void killChildren() {
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::string name = entry.path().filename();
    pid_t pid = 0;
    std::from_chars(name.data(), name.data() + name.size(), pid);
    siginfo_t ignored{};
    if (pid > 0 &&
        waitid(P_PID, static_cast<id_t>(pid), &ignored, WEXITED | WNOHANG | WNOWAIT) == 0) {
      kill(pid, SIGKILL);
    }
  }
}

}  // namespace

Children::Children() {
  sigset_t ended;
  sigemptyset(&ended);
  sigaddset(&ended, SIGCHLD);
  sigprocmask(SIG_BLOCK, &ended, nullptr);
  signals_ = Descriptor(signalfd(-1, &ended, SFD_CLOEXEC | SFD_NONBLOCK));
  if (!signals_ || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) {
    failWithErrno(ErrorCode::unavailable, "cannot watch child processes");
  }
}

std::optional<int> Children::reap(pid_t wanted) {
  readWaiting(signals_.get());
  std::optional<int> found;
  int status = 0;
  for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (pid == wanted) {
      found = status;
    }
  }
  return found;
}

void Children::endAll() {
  // The children of those that die come here in their turn.
  for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (reaped == 0) {
      killChildren();
      waitpid(-1, nullptr, 0);
    }
  }
}

std::string describeWaitStatus(int status) {
  if (WIFSIGNALED(status)) {
    return fmt::format("was ended by signal {} ({})", WTERMSIG(status),
                       strsignal(WTERMSIG(status)));
  }
  return fmt::format("exited with status {}", WEXITSTATUS(status));
}

}  // namespace daybook::host
