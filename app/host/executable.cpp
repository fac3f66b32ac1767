#include "app/host/executable.h"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include "app/host/children.h"
#include "app/host/pipe.h"
#include "engine/programs/spawn.h"
#include "engine/values/error.h"

namespace daybook::host {
namespace {

using namespace std::chrono_literals;

// After the program exits, a `tee` that it left may still be passing its output on.
constexpr Duration straggler_grace = 100ms;

// The last line that is not blank, of a stream of any length.
class LastLine {
 public:
  void add(std::string_view bytes) {
    for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos;) {
      appendUpTo(limits::message_bytes, partial_, bytes.substr(0, end));
      if (hasText()) {
        whole_.swap(partial_);
      }
      partial_.clear();
      bytes.remove_prefix(end + 1);
    }
    appendUpTo(limits::message_bytes, partial_, bytes);
  }

  const std::string& text() const { return hasText() ? partial_ : whole_; }

 private:
  bool hasText() const { return partial_.find_first_not_of(" \t\r") != std::string::npos; }

  std::string whole_;
  std::string partial_;
};

CallResult notStarted(const std::string& file, int error) {
  if (error == E2BIG) {
    return {.ending = Ending::refused,
            .code = 1,
            .message = "the parameters are too long to be a program's arguments"};
  }
  std::string cause = std::generic_category().message(error);
  // The engine has just found the file, so the system's own words would mislead.
  if (error == ENOENT) {
    cause = "its interpreter is missing; check its #! line, and that its lines do not end in CR LF";
  } else if (error == EACCES) {
    cause = "it has no permission to execute (chmod +x)";
  } else if (error == ENOEXEC) {
    cause = "it is neither a program for this system nor a script that starts with #!";
  }
  return {.ending = Ending::cannot_start, .message = fmt::format("cannot run {}: {}", file, cause)};
}

// One call: a process and its three streams.
class Execution {
 public:
  Execution(const Call& call, Children& children, Logbook& logbook)
      : call_(call), children_(children), logbook_(logbook), unsent_(call.input) {}

  CallResult run(std::vector<std::string> command) {
    command.insert(command.end(), {call_.param1, call_.param2, std::to_string(number(call_.id))});
    const Spawned spawned =
        spawn({.command = command,
               .descriptors = {input_.theirs.get(), output_.theirs.get(), errors_.theirs.get()}});
    if (spawned.error != 0) {
      return notStarted(command.front(), spawned.error);
    }
    for (Pipe* pipe : {&input_, &output_, &errors_}) {
      pipe->theirs = {};
    }

    std::optional<int> status;
    feed();
    while (!status) {
      if (pump(-1ms, children_.descriptor())) {
        status = children_.reap(spawned.pid);
      }
    }
    awaitStragglers();
    children_.endAll();
    collect();
    return resultOf(*status);
  }

 private:
  // Waits for the streams and serves them. Tells whether `other` is readable.
  bool pump(Duration patience, int other) {
    std::array<pollfd, 4> watched{{{.fd = other, .events = POLLIN},
                                   {.fd = input_.ours.get(), .events = POLLOUT},
                                   {.fd = output_.ours.get(), .events = POLLIN},
                                   {.fd = errors_.ours.get(), .events = POLLIN}}};
    poll(watched.data(), watched.size(), static_cast<int>(patience.count()));
    feed();
    collect();
    return watched[0].revents != 0;
  }

  void awaitStragglers() {
    const auto deadline = std::chrono::steady_clock::now() + straggler_grace;
    for (Duration left = straggler_grace; (output_.ours || errors_.ours) && left > 0ms;
         left = std::chrono::ceil<Duration>(deadline - std::chrono::steady_clock::now())) {
      pump(left, -1);
    }
  }

  void feed() {
    if (!input_.ours) {
      return;
    }
    const ssize_t count = write(input_.ours.get(), unsent_.data(), unsent_.size());
    unsent_.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    if (unsent_.empty() || (count < 0 && errno != EAGAIN)) {
      input_.ours = {};
    }
  }

  void collect() {
    const std::string_view output = receive(output_);
    if (call_.wants_result) {
      appendUpTo(limits::result_bytes, result_, output);
    }
    last_error_.add(receive(errors_));
  }

  std::string_view receive(Pipe& pipe) {
    const auto bytes = pipe.ours ? readWaiting(pipe.ours.get()) : std::nullopt;
    if (!bytes) {
      pipe.ours = {};
      return {};
    }
    logbook_.print(*bytes);
    return *bytes;
  }

  CallResult resultOf(int status) {
    const std::string& said = last_error_.text();
    if (WIFSIGNALED(status)) {
      return {.ending = Ending::unknown,
              .code = 128 + WTERMSIG(status),
              .message = fmt::format("the program {}{}{}", describeWaitStatus(status),
                                     said.empty() ? "" : ": ", said)};
    }
    const int code = WEXITSTATUS(status);
    return {.ending = endingOfCode(code),
            .code = code,
            .message = code == 0 ? "" : said,
            .result = std::move(result_)};
  }

  const Call& call_;
  Children& children_;
  Logbook& logbook_;
  Pipe input_ = Pipe::toProgram();
  Pipe output_ = Pipe::fromProgram();
  Pipe errors_ = Pipe::fromProgram();
  std::string_view unsent_;
  std::string result_;
  LastLine last_error_;
};

}  // namespace

Program prepareExecutable(const std::vector<std::string>& command, Logbook& logbook) {
  return [command, &logbook, children = std::make_shared<Children>()](const Call& call) {
    return Execution(call, *children, logbook).run(command);
  };
}

}  // namespace daybook::host
