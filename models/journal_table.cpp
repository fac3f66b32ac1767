#include "models/journal_table.h"

#include "models/strings.h"

namespace daybook::console {

JournalTable::JournalTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::JournalEntry& entry) { return QString::number(entry.id); },
                 columns(site), parent) {}

std::vector<Column<protocol::JournalEntry>> JournalTable::columns(const LiveSite& site) {
  using Row = const protocol::JournalEntry&;
  return {
      {tr("When"), ColumnKind::digits,
       [&](Row entry) { return momentCell(site.format(), entry.at, site.status().now); }},
      {tr("Who"), ColumnKind::label, [](Row entry) { return Cell{toQt(entry.actor)}; }},
      {tr("What"), ColumnKind::label, [](Row entry) { return Cell{toQt(entry.action)}; }},
      {tr("Detail"), ColumnKind::prose, [](Row entry) { return Cell{toQt(entry.detail)}; }},
  };
}

}  // namespace daybook::console
