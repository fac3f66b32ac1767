#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/loop/event_loop.h"
#include "engine/programs/outside_program.h"

namespace daybook {

// Makes the calls of a site's file programs, on a thread of its own, because a sync blocks.
class FileAppender {
 public:
  explicit FileAppender(EventLoop& loop) : loop_(loop) {}

  // Appends a line for each call, and syncs once. Any thread may call it.
  OutsideProgram::Stop run(std::filesystem::path file, std::vector<Call> calls,
                           OutsideProgram::OnResults done);

 private:
  EventLoop& loop_;
  std::once_flag started_;
  std::optional<EventLoop> thread_;
};

}  // namespace daybook
