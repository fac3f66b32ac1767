#pragma once

#include "engine/days/closing.h"
#include "engine/polling/carrier.h"
#include "engine/polling/link_view.h"

namespace daybook::polling {

// The parts of polling, wired together: a carrier for each link that has one, and the operations.
class Polling {
 public:
  Polling(Store& store, Catalog& catalog, Operations& operations, Books& books, Sandbox& sandbox,
          Queueing& queueing, Posting& posting, Maintenance& maintenance, Closing& closing,
          Inbox::OnEvent on_event);

  // While the engine is being wired: what carries the links that name a broker.
  using MakeCarrier = std::function<std::shared_ptr<Carrier>(
      Links& links, const LinkDefinition& link, std::string_view own_site)>;
  void useBrokers(MakeCarrier make) { broker_carrier_ = std::move(make); }

  // For the writer of a resident engine: links are carried from now on, unasked.
  void start(Commit& commit);

 private:
  struct Round;

  void carry(const std::shared_ptr<const Definitions>& definitions);
  std::vector<std::shared_ptr<Carrier>> carriersFor(const std::optional<std::string>& link);
  void settle(const std::shared_ptr<Round>& round);
  void recover(Commit& commit, const LinkDefinition& link);
  protocol::Mended resolve(Commit& commit, const protocol::ResolveConflict& request);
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
  OutsidePrograms dialer_;
  MakeCarrier broker_carrier_;

  std::mutex mutex_;
  bool resident_ = false;
  std::shared_ptr<const Definitions> carried_;
  std::map<std::string, std::shared_ptr<Carrier>> carriers_;
};

}  // namespace daybook::polling
