#include "tests/bench/process.h"

#include <fcntl.h>
#include <grp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <thread>

#include "engine/values/error.h"
#include "engine/values/text.h"
#include "tests/bench/measure.h"

namespace daybook::bench {
namespace {

// A file and not a pipe, so that a server never waits for its log to be read.
Descriptor newCapture() {
  Descriptor capture(memfd_create("output", MFD_CLOEXEC));
  require(static_cast<bool>(capture), "cannot capture a program's output");
  return capture;
}

std::string readWhole(const std::string& path) {
  return Descriptor::open(path, O_RDONLY).read(std::size_t{1} << 20, path);
}

// Opens it anew, because the child writes at the offset of the original.
std::string captured(const Descriptor& capture) {
  return readWhole(fmt::format("/proc/self/fd/{}", capture.get()));
}

bool become(const Account& account) {
  return setgroups(0, nullptr) == 0 && setgid(account.group) == 0 && setuid(account.user) == 0;
}

}  // namespace

Process::Process(Command command)
    : name_(joined(command.words, " ")), output_(newCapture()), errors_(newCapture()) {
  std::vector<char*> arguments;
  arguments.reserve(command.words.size() + 1);
  for (std::string& word : command.words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);

  id_ = fork();
  require(id_ >= 0, "cannot start a process");
  if (id_ == 0) {
    // A change of account clears the death signal, so that comes last.
    if (dup2(output_.get(), STDOUT_FILENO) >= 0 && dup2(errors_.get(), STDERR_FILENO) >= 0 &&
        chdir(command.folder.c_str()) == 0 && (!command.account || become(*command.account)) &&
        prctl(PR_SET_PDEATHSIG, SIGKILL) == 0) {
      execvp(arguments[0], arguments.data());
    }
    std::perror("cannot start");
    _exit(127);
  }
}

Process::~Process() {
  if (hasEnded()) {
    return;
  }
  kill(id_, SIGTERM);
  const auto deadline = Stopwatch::now() + std::chrono::seconds(20);
  while (!hasEnded()) {
    if (Stopwatch::now() > deadline) {
      kill(id_, SIGKILL);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

void Process::awaitOutput(std::string_view words) {
  const auto printed = [&] {
    if (hasEnded()) {
      reportFailure();
    }
    return (captured(output_) + captured(errors_)).find(words) != std::string::npos;
  };
  waitUntil(printed, std::chrono::minutes(1), name_);
}

std::string Process::finish() {
  int status = 0;
  ended_ = waitpid(id_, &status, 0) == id_;
  if (!ended_ || status != 0) {
    reportFailure();
  }
  return captured(output_);
}

double Process::peakResidentMib() const {
  constexpr std::string_view label = "VmHWM:";
  const std::string status = readWhole(fmt::format("/proc/{}/status", id_));
  const std::size_t at = status.find(label);
  require(at != std::string::npos, "the process has ended");
  return std::stod(status.substr(at + label.size())) / 1024;
}

bool Process::hasEnded() {
  ended_ = ended_ || waitpid(id_, nullptr, WNOHANG) != 0;
  return ended_;
}

void Process::reportFailure() const {
  abandon(fmt::format("{} failed:\n{}{}", name_, captured(output_), captured(errors_)));
}

}  // namespace daybook::bench
