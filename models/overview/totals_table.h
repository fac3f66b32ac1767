#pragma once

#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

namespace daybook::console {

struct TypeTotals {
  // Empty for the sum of all types.
  std::string type;
  protocol::Counts counts;
  protocol::Amount posted;

  bool operator==(const TypeTotals&) const = default;
};

// A day's control totals by type, over all origins.
class TotalsTable : public KeyedTable<TypeTotals> {
  Q_DECLARE_TR_FUNCTIONS(TotalsTable)

 public:
  TotalsTable(const LiveSite& site, QObject* parent);

  void show(const std::vector<protocol::DayTotals>& totals);
  const TypeTotals& all() const { return all_; }

 private:
  static std::vector<Column<TypeTotals>> columns(const Format& format);

  TypeTotals all_;
};

}  // namespace daybook::console
