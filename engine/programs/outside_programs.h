#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/definitions/program.h"
#include "engine/loop/event_loop.h"
#include "engine/programs/outside_program.h"
#include "engine/values/time.h"

namespace daybook {

// A process that keeps a library loaded.
struct HostInfo {
  std::string program;
  std::string library;
  std::int64_t pid = 0;
  Instant started_at;
  std::int64_t calls = 0;
  bool busy = false;
};

// Makes the calls of programs that are behind a broker. Any thread may call it.
class BrokerCaller {
 public:
  virtual ~BrokerCaller() = default;

  virtual OutsideProgram::Stop run(std::shared_ptr<const ProgramDefinition> program,
                                   std::vector<Call> calls, OutsideProgram::OnResults done) = 0;
  virtual std::optional<Obstacle> obstacleTo(const ProgramDefinition& program) const = 0;
};

// A site's executables, libraries, HTTP programs and files. Any thread may call anything here.
class OutsidePrograms {
 public:
  OutsidePrograms(EventLoop& loop, std::filesystem::path site_folder, const Clock& clock);
  OutsidePrograms(const OutsidePrograms&) = delete;
  OutsidePrograms& operator=(const OutsidePrograms&) = delete;
  // Ends every host, and waits until all that they started is gone. The loop must have been
  // stopped, and must outlive this. Runs that had not finished are never answered.
  ~OutsidePrograms();

  // While the engine is being wired.
  void useBrokers(BrokerCaller& brokers);

  // Cheap, and never fails: what is wrong with a program shows when it is called. SQL programs are
  // ignored. A changed program gets new hosts; its runs in progress finish as they began.
  void define(const std::vector<ProgramDefinition>& programs);
  // Starts a host for each library that asks for `preload`, now and after every later define().
  void preload();

  // Null if no such outside program is defined.
  std::shared_ptr<OutsideProgram> find(std::string_view name);
  std::optional<Obstacle> obstacleTo(const ProgramDefinition& program) const;
  std::vector<HostInfo> hosts() const;
  // Replaces the program's hosts, each as soon as it is idle.
  void recycle(std::string_view program);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace daybook
