#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/programs/host_process.h"
#include "engine/programs/outside_programs.h"
#include "engine/programs/program_file.h"

namespace daybook {

// The hosts of a site's executables and libraries: one for each run in progress, kept for the next.
// Any thread may call it.
class HostPool : public std::enable_shared_from_this<HostPool> {
 public:
  // A host serves one such object, so a changed definition is a new one.
  using Program = std::shared_ptr<const ProgramDefinition>;

  HostPool(EventLoop& loop, std::filesystem::path site_folder, const Clock& clock);
  HostPool(const HostPool&) = delete;
  HostPool& operator=(const HostPool&) = delete;
  // The loop must have been stopped.
  ~HostPool();

  // Only these programs keep their hosts.
  void define(std::vector<Program> programs);
  void preload();
  void recycle(std::string_view name);
  std::vector<HostInfo> libraryHosts() const;

  OutsideProgram::Stop run(Program program, std::vector<Call> calls,
                           OutsideProgram::OnResults done);

 private:
  struct Run;
  struct Host;

  // These take the lock.
  void onReady(Host& host, std::int64_t pid);
  void onAnswered(Host& host, std::vector<CallResult> results);
  void onEnded(Host& host, const HostEnd& end);
  void onDeadline(const std::shared_ptr<Run>& run);
  void stop(const std::shared_ptr<Run>& run);

  // These expect it.
  void advance(const std::shared_ptr<Run>& run);
  Host* hostFor(const Program& program);
  Host& startHost(const Program& program, ProgramFile file);
  void startPreloaded(const Program& program);
  void startClock(const std::shared_ptr<Run>& run);
  void awaitDeadline(const std::shared_ptr<Run>& run);
  void retire(Host& host);

  EventLoop& loop_;
  const std::filesystem::path site_folder_;
  const Clock& clock_;

  mutable std::mutex mutex_;
  std::vector<Program> programs_;
  bool preloading_ = false;
  std::list<Host> hosts_;
  // Runs whose program's old host is still leaving.
  std::vector<std::shared_ptr<Run>> waiting_;
};

}  // namespace daybook
