#pragma once

#include "models/keyed_table.h"
#include "models/live_site.h"

namespace daybook::console {

struct TypeTotals {
  // Empty for the sum of all types.
  std::string type;
  protocol::Counts counts;
  protocol::Amount posted;

  bool operator==(const TypeTotals&) const = default;
};

// A day's control totals by type, over all origins. The last row is the whole day's.
class TotalsTable : public KeyedTable<TypeTotals> {
  Q_DECLARE_TR_FUNCTIONS(TotalsTable)

 public:
  TotalsTable(const LiveSite& site, QObject* parent);

  void show(const std::vector<protocol::DayTotals>& totals);
  Cell cell(int row, int column) const override;

 private:
  static std::vector<Column<TypeTotals>> columns(const Format& format);
};

}  // namespace daybook::console
