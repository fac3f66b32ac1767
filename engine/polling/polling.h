#pragma once

#include "engine/days/closing.h"
#include "engine/polling/carriers.h"
#include "engine/polling/link_view.h"

namespace daybook::polling {

// The parts of polling, wired together, and their operations.
class Polling {
 public:
  Polling(Store& store, Catalog& catalog, Operations& operations, Books& books, Sandbox& sandbox,
          Queueing& queueing, Posting& posting, Maintenance& maintenance, Closing& closing,
          Inbox::OnEvent on_event);

  Carriers& carriers() { return carriers_; }

 private:
  struct Round;

  void settle(const std::shared_ptr<Round>& round);
  void recover(Commit& commit, const LinkDefinition& link);
  void serveExchanges();
  void serveUpkeep();

  Store& store_;
  Catalog& catalog_;
  Operations& operations_;
  Queueing& queueing_;
  SharedMasters masters_;
  Outbox outbox_;
  ReceivedChanges changes_;
  ReceivedTransactions transactions_;
  Comparison comparison_;
  Inbox inbox_;
  Links links_;
  LinkView view_{links_};
  Carriers carriers_;
};

}  // namespace daybook::polling
