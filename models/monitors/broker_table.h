#pragma once

#include "engine/protocol/brokers.h"
#include "models/concerns.h"
#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

namespace daybook::console {

// The site's connections to message brokers.
class BrokerTable : public KeyedTable<protocol::BrokerStatus> {
  Q_DECLARE_TR_FUNCTIONS(BrokerTable)

 public:
  BrokerTable(const LiveSite& site, QObject* parent);

  // Each trouble, until its alarm takes over.
  std::vector<Concern> concerns(Instant now) const;

 private:
  static Cell stateOf(const protocol::BrokerStatus& broker);
  static std::vector<Column<protocol::BrokerStatus>> columns(const LiveSite& site);
};

}  // namespace daybook::console
