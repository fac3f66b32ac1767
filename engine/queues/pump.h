#pragma once

#include "engine/queues/calls.h"

namespace daybook {

// Keeps the monitors working. Any commit that leaves work to do wakes it, and it does that work in
// short commits of its own, queue by queue in turn. Otherwise it sleeps.
class Pump final : public Participant {
 public:
  Pump(Store& store, Monitors& monitors, Queues& queues, Calls& calls);

  // For the writer: starts or stops the working of queues in this engine.
  void setEnabled(Commit& commit, bool enabled);

  void reload(Database& /*db*/) override {}
  void flush(Commit& commit) override;

 private:
  using Deadline = std::chrono::steady_clock::time_point;

  void slice(Commit& commit);
  // Without a deadline it only starts calls. False once the commit should end.
  bool fill(Commit& commit, Monitor& monitor, std::optional<Deadline> deadline);
  void startRun(Commit& commit, Monitor& monitor, const ProgramDefinition& program, Item first);
  void releaseDue(Commit& commit, ItemState state, Instant up_to);
  void setTimers(Commit& commit);

  Store& store_;
  Monitors& monitors_;
  Queues& queues_;
  Calls& calls_;
  // Whether a slice is waiting for the writer.
  std::atomic<bool> awake_ = false;
  std::size_t turn_ = 0;
  // How many items the next slice must take in order to gain on the senders.
  std::int64_t owed_ = 0;
  EventLoop::Timer back_off_;
  EventLoop::Timer schedule_;
};

}  // namespace daybook
