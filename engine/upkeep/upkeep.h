#pragma once

#include "engine/days/closing.h"
#include "engine/queues/queueing.h"
#include "engine/upkeep/backups.h"
#include "engine/upkeep/history.h"

namespace daybook {

// What keeps the books safe over the years, wired together.
class Upkeep {
 public:
  Upkeep(Store& store, Catalog& catalog, Operations& operations, Books& books, Verifier& verifier);

  // In the engine's first commit, after the queues and the day have recovered. If the database has
  // just been restored, it stops whatever may have happened since the backup from happening again.
  void settleRestore(Commit& commit, Queues& queues, Closing& closing);
  // For a resident engine.
  void start();

  Backups backups;
  History history;

 private:
  // Runs the duty in the background, again and again.
  void keepDoing(EventLoop::Timer& timer, const Task& duty);
  void probeStore();

  Store& store_;
  Catalog& catalog_;
  std::mutex mutex_;
  std::array<EventLoop::Timer, 3> timers_;
};

}  // namespace daybook
