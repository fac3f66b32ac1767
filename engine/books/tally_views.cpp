#include "engine/books/tally_views.h"

#include "engine/operations/operations.h"

namespace daybook {

protocol::Counts countsOf(const Tallies& tallies) {
  const auto count = [&](Column column) { return tallies[column].count; };
  return {count(Column::accepted), count(Column::posted),    count(Column::waiting),
          count(Column::stuck),    count(Column::discarded), count(Column::adjusted)};
}

protocol::Amounts amountsOf(const Tallies& tallies, const Definitions& definitions) {
  const auto amount = [&](Column column) { return amountOf(tallies[column].amount, definitions); };
  return {amount(Column::accepted), amount(Column::posted),    amount(Column::waiting),
          amount(Column::stuck),    amount(Column::discarded), amount(Column::adjusted)};
}

protocol::DayTotals dayTotalsOf(const TotalsRow& row, const Definitions& definitions) {
  return {row.date, row.origin, row.type, countsOf(row.tallies),
          amountsOf(row.tallies, definitions)};
}

}  // namespace daybook
