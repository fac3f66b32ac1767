#pragma once

#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

namespace daybook::console {

// Unfinished items, waiting or stuck, each with the reason.
class ItemTable : public KeyedTable<protocol::ItemInfo> {
  Q_DECLARE_TR_FUNCTIONS(ItemTable)

 public:
  ItemTable(const LiveSite& site, QObject* parent);

 private:
  static std::vector<Column<protocol::ItemInfo>> columns(const LiveSite& site);
};

}  // namespace daybook::console
