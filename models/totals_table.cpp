#include "models/totals_table.h"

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
  const auto count = [&](std::int64_t protocol::Counts::*member) {
    return [&format, member](Row row) { return countCell(format, row.counts.*member); };
  };
  return {
      {tr("Type"), ColumnKind::prose,
       [](Row row) { return Cell{row.type.empty() ? tr("Total") : toQt(row.type)}; }},
      {tr("Accepted"), ColumnKind::number, count(&protocol::Counts::accepted)},
      {tr("Posted"), ColumnKind::number,
       [&](Row row) {
         Cell posted = countCell(format, row.counts.posted);
         posted.detail = tr("Of the rest, %1 waiting, %2 stuck and %3 discarded")
                             .arg(format.count(row.counts.waiting), format.count(row.counts.stuck),
                                  format.count(row.counts.discarded));
         return posted;
       }},
      {tr("Amount posted"), ColumnKind::number,
       [&](Row row) { return moneyCell(format, row.posted); }},
  };
}

void TotalsTable::show(const std::vector<protocol::DayTotals>& totals) {
  std::map<std::string, TypeTotals> by_type;
  TypeTotals all;
  for (const protocol::DayTotals& part : totals) {
    addTo(by_type.try_emplace(part.type, TypeTotals{part.type}).first->second, part);
    addTo(all, part);
  }
  std::vector<TypeTotals> fresh;
  fresh.reserve(by_type.size() + 1);
  for (const auto& [type, row] : by_type) {
    fresh.push_back(row);
  }
  if (fresh.size() > 1) {
    fresh.push_back(all);
  }
  update(std::move(fresh));
}

Cell TotalsTable::cell(int row, int column) const {
  Cell shown = KeyedTable::cell(row, column);
  shown.strong = at(row).type.empty();
  return shown;
}

}  // namespace daybook::console
