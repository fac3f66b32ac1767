#include "models/journal/journal_table.h"

#include "models/strings.h"

namespace daybook::console {

JournalTable::JournalTable(const LiveSite& site, QObject* parent, Subjects subjects)
    : KeyedTable([](const protocol::JournalEntry& entry) { return QString::number(entry.id); },
                 columns(site, subjects), parent) {}

std::vector<Column<protocol::JournalEntry>> JournalTable::columns(const LiveSite& site,
                                                                  Subjects subjects) {
  using Row = const protocol::JournalEntry&;
  return {
      {tr("When"), ColumnKind::digits,
       [&](Row entry) { return momentCell(site.format(), entry.at, site.status().now); }},
      {tr("Who"), ColumnKind::label, [](Row entry) { return Cell{toQt(entry.actor)}; }},
      {tr("What"), ColumnKind::prose,
       [subjects](Row entry) {
         return Cell{
             toQt(subjects == Subjects::one ? entry.action : entry.action + ' ' + entry.subject)};
       }},
      {tr("Detail"), ColumnKind::prose, [](Row entry) { return Cell{toQt(entry.detail)}; }},
  };
}

}  // namespace daybook::console
