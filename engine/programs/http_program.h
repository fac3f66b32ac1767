#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "engine/definitions/program.h"
#include "engine/loop/event_loop.h"
#include "engine/programs/outside_program.h"

namespace daybook {

// Makes the calls of a site's HTTP programs, all on one thread, which the first call starts.
class HttpCaller {
 public:
  HttpCaller(EventLoop& loop, std::filesystem::path site_folder);

  // Any thread may call it.
  OutsideProgram::Stop run(std::shared_ptr<const ProgramDefinition> program,
                           std::vector<Call> calls, OutsideProgram::OnResults done);

 private:
  class Transfers;

  EventLoop& loop_;
  const std::filesystem::path site_folder_;
  std::once_flag started_;
  std::shared_ptr<Transfers> transfers_;
};

}  // namespace daybook
