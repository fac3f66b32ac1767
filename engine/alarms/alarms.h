#pragma once

#include "engine/alarms/site_conditions.h"
#include "engine/books/books.h"
#include "engine/protocol/alarms.h"

namespace daybook {

// Raises an alarm for each finding of the books' conditions, and clears it when that has gone. It
// asks them soon after a change, every few seconds, and whenever the alarms are listed; it writes
// only when one comes or goes.
class Alarms final : public Participant {
 public:
  // Called in the commit that raises or clears an alarm. The alarm's state tells which.
  using Listener = std::function<void(Commit&, const protocol::Alarm&)>;

  Alarms(Store& store, Catalog& catalog, Operations& operations, Books& books, const Board& board);

  // While the engine is being wired.
  void listen(Listener listener) { listeners_.push_back(std::move(listener)); }
  // For a resident engine. That of a command looks only when it is asked.
  void start();

  void reload(Database& /*db*/) override {}
  void publish() override;

 private:
  std::vector<Finding> findings(Commit& commit);
  void reconcile(Commit& commit, const std::vector<Finding>& found);
  void announce(Commit& commit, std::int64_t id);
  protocol::Alarm acknowledge(const protocol::AcknowledgeAlarm& request, Commit& commit);
  void lookAfter(Duration delay);

  Store& store_;
  Catalog& catalog_;
  Books& books_;
  SiteConditions conditions_;
  std::vector<Listener> listeners_;
  std::int64_t revision_ = 0;
  // Whether a look is due soon, or none is wanted.
  std::atomic<bool> prompted_ = true;
  std::mutex mutex_;
  EventLoop::Timer next_look_;
};

}  // namespace daybook
