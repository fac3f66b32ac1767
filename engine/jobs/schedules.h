#pragma once

#include "engine/jobs/jobs.h"

namespace daybook {

// Queues each [job.NAME] once a day. A run that fell due while no engine was there is made up for
// once, however many were missed.
class Schedules {
 public:
  Schedules(Store& store, Catalog& catalog, Operations& operations, Jobs& jobs);

  // For the writer of a resident engine.
  void start(Commit& commit);

 private:
  void adopt(Commit& commit, const Definitions& previous);
  void hold(Commit& commit, const protocol::HoldSchedule& request);
  void queueWhatIsDue(Commit& commit);

  Store& store_;
  Catalog& catalog_;
  Jobs& jobs_;
  bool running_ = false;
  EventLoop::Timer timer_;
};

}  // namespace daybook
