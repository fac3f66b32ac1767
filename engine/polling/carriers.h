#pragma once

#include "engine/polling/carrier.h"
#include "engine/programs/outside_programs.h"

namespace daybook::polling {

// A carrier for each link that has one. They are all made anew when the definitions change.
class Carriers {
 public:
  using MakeCarrier = std::function<std::shared_ptr<Carrier>(
      Links& links, const LinkDefinition& link, std::string_view own_site)>;

  Carriers(Store& store, Catalog& catalog, Links& links);

  // While the engine is being wired: what carries the links that name a broker.
  void useBrokers(MakeCarrier make) { broker_carrier_ = std::move(make); }
  // For the writer of a resident engine: links are carried from now on, unasked.
  void start(Commit& commit);
  // Any thread: that of one link, or all. Throws for an unknown link.
  std::vector<std::shared_ptr<Carrier>> of(const std::optional<std::string>& link);

 private:
  void carry(const std::shared_ptr<const Definitions>& definitions);
  std::shared_ptr<Carrier> make(const LinkDefinition& link, const std::string& own_site);

  Store& store_;
  Catalog& catalog_;
  Links& links_;
  OutsidePrograms dialer_;
  MakeCarrier broker_carrier_;

  std::mutex mutex_;
  bool resident_ = false;
  std::shared_ptr<const Definitions> carried_;
  std::map<std::string, std::shared_ptr<Carrier>> carriers_;
};

}  // namespace daybook::polling
