#include "models/monitors/item_table.h"

#include "models/strings.h"

namespace daybook::console {

ItemTable::ItemTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::ItemInfo& item) { return QString::number(number(item.id)); },
                 columns(site), parent) {
  connect(&site, &LiveSite::ticked, this, &TableModel::tick);
}

std::vector<Column<protocol::ItemInfo>> ItemTable::columns(const LiveSite& site) {
  using Row = const protocol::ItemInfo&;
  return {
      {tr("Key"), ColumnKind::label, [](Row item) { return Cell{toQt(item.key)}; }},
      {tr("Type"), ColumnKind::label, [](Row item) { return Cell{toQt(item.type)}; }},
      {tr("Amount"), ColumnKind::number,
       [&](Row item) { return moneyCell(site.format(), item.amount); }},
      {tr("Age"), ColumnKind::age,
       [&](Row item) { return ageCell(site.format(), item.accepted_at, site.status().now); }},
      {tr("Why"), ColumnKind::prose,
       [](Row item) { return Cell{.text = toQt(item.brief), .detail = toQt(item.why)}; }},
  };
}

}  // namespace daybook::console
