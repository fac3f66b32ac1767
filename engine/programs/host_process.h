#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/loop/event_loop.h"
#include "engine/programs/outside_program.h"

namespace daybook {

// The last word of a host. Nothing that it started is running any more.
struct HostEnd {
  // How many calls it began in all, unless it was killed before it could say.
  std::optional<std::int64_t> begun;
  // "was ended by signal 11 (Segmentation fault)"
  std::string how;
  // Why it could not load its program, if that is why it ended.
  std::string load_error;
  // What was printed since the last answer.
  std::string output;
};

// The engine's end of one daybook-host. Any thread may call it.
class HostProcess {
 public:
  // Called on the loop, one at a time and in this order, and never from within a call to the host.
  struct Events {
    std::function<void(std::int64_t pid)> ready;
    std::function<void(std::vector<CallResult>)> answered;
    std::function<void(HostEnd)> ended;
  };

  // `arguments` are the kind, the file and an executable's own. Throws if it cannot be started.
  HostProcess(EventLoop& loop, const std::filesystem::path& site_folder,
              const std::vector<std::string>& arguments, Events events);
  HostProcess(const HostProcess&) = delete;
  HostProcess& operator=(const HostProcess&) = delete;
  ~HostProcess();

  void send(std::span<const Call> calls);
  // Lets it exit as a program does, through its library's exit handlers.
  void dismiss();
  // Ends it now, with all that it started.
  void kill();
  // Blocks, for when the loop has been stopped. Tells whether it ended in time.
  bool awaitEnd(std::chrono::steady_clock::time_point deadline);

 private:
  class Link;
  std::shared_ptr<Link> link_;
};

}  // namespace daybook
