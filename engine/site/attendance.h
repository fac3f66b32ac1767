#pragma once

#include <condition_variable>

#include "engine/protocol/site.h"
#include "engine/queues/pump.h"

namespace daybook {

// The commands that are using a command's engine. It stays for as long as any of them does, and
// works its queues while any of them wants that.
class Attendance {
 public:
  Attendance(Store& store, Operations& operations, Pump& pump, bool resident,
             std::function<protocol::EngineInfo()> info);

  // Before the first attaches: this engine could not recover, and so must work no queue.
  void refuseMonitors(Error why) { no_monitors_ = std::move(why); }
  // Waits until they have all gone, and turns away any that come later.
  void close();

 private:
  void attach(bool run_monitors, const Reply<protocol::EngineInfo>& reply);
  void leave(bool run_monitors);
  void followWishes(Commit& commit);

  Store& store_;
  Pump& pump_;
  bool resident_;
  std::function<protocol::EngineInfo()> info_;

  std::optional<Error> no_monitors_;

  std::mutex mutex_;
  std::condition_variable left_;
  int present_ = 0;
  int wanting_monitors_ = 0;
  bool closed_ = false;
};

}  // namespace daybook
