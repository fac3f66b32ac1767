#include "models/overview/totals_table.h"

#include <map>

#include "models/strings.h"

namespace daybook::console {
namespace {

void addTo(TypeTotals& totals, const protocol::DayTotals& part) {
  totals.counts.accepted += part.counts.accepted;
  totals.counts.posted += part.counts.posted;
  totals.counts.waiting += part.counts.waiting;
  totals.counts.stuck += part.counts.stuck;
  totals.counts.discarded += part.counts.discarded;
  totals.posted = sum(totals.posted, part.amounts.posted);
}

}  // namespace

TotalsTable::TotalsTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const TypeTotals& totals) { return toQt(totals.type); }, columns(site.format()),
                 parent) {}

std::vector<Column<TypeTotals>> TotalsTable::columns(const Format& format) {
  using Row = const TypeTotals&;
  return {
      {tr("Type"), ColumnKind::prose, [](Row row) { return Cell{toQt(row.type)}; }},

      {tr("Posted"), ColumnKind::number,
       [&](Row row) {
         Cell posted = countCell(format, row.counts.posted);
         posted.detail =
             tr("Of %1 accepted, %2 waiting, %3 stuck and %4 discarded")
                 .arg(format.count(row.counts.accepted), format.count(row.counts.waiting),
                      format.count(row.counts.stuck), format.count(row.counts.discarded));
         return posted;
       }},
      {tr("Amount"), ColumnKind::number, [&](Row row) { return moneyCell(format, row.posted); }},
  };
}

void TotalsTable::show(const std::vector<protocol::DayTotals>& totals) {
  std::map<std::string, TypeTotals> by_type;
  all_ = {};
  for (const protocol::DayTotals& part : totals) {
    addTo(by_type.try_emplace(part.type, TypeTotals{part.type}).first->second, part);
    addTo(all_, part);
  }
  std::vector<TypeTotals> fresh;
  fresh.reserve(by_type.size());
  for (const auto& [type, row] : by_type) {
    fresh.push_back(row);
  }
  update(std::move(fresh));
}

}  // namespace daybook::console
