#pragma once

#include "engine/queues/monitors.h"
#include "engine/queues/traffic.h"

namespace daybook {

// The monitors as of the last commit, for threads other than the writer's. It is kept in memory, so
// that looking costs the store nothing. Hold the writer's viewLock to look.
class Board final : public Participant {
 public:
  struct Entry {
    protocol::QueueStatus status;
    Switch switch_state = Switch::on;
    bool will_restart = false;
    bool obstructed = false;
    Traffic traffic;
  };

  // It joins the writer before the monitors do, to flush after them and publish before them.
  explicit Board(Store& store) : store_(store) { store.writer.join(*this); }
  void show(Monitors& monitors) { monitors_ = &monitors; }

  std::vector<protocol::QueueStatus> statuses() const;
  // Throws for an unknown queue.
  const Entry& entry(std::string_view queue) const;
  protocol::Trends trends() const;
  bool enabled() const { return enabled_; }
  bool idle() const { return idle_; }

  void reload(Database& /*db*/) override {}
  void flush(Commit& commit) override;
  void publish() override;

 private:
  std::int64_t second() const;

  Store& store_;
  Monitors* monitors_ = nullptr;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  // By the monitor's index; only for those that changed.
  std::vector<std::optional<protocol::QueueStatus>> staged_;
  std::vector<Entry> entries_;
  bool enabled_ = false;
  bool idle_ = true;
};

}  // namespace daybook
