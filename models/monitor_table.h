#pragma once

#include "models/keyed_table.h"
#include "models/live_site.h"

namespace daybook::console {

struct MonitorRow {
  protocol::QueueStatus queue;
  QList<double> depths;
  // In words, so that the row changes only when its reader would see a change.
  QString oldest;

  bool operator==(const MonitorRow&) const = default;
};

// Every monitor of a site, as of the latest status.
class MonitorTable : public KeyedTable<MonitorRow> {
  Q_OBJECT

 public:
  MonitorTable(const LiveSite& site, QObject* parent);

  const protocol::Trends& trends() const { return trends_; }
  void setTrends(protocol::Trends trends);

  using Measure = std::vector<std::int64_t> protocol::QueueTrend::*;
  // One value a step, oldest first.
  QList<double> depths(std::optional<std::string_view> queue) const;
  // Items a second at each step, for one queue or for all together.
  QList<double> rates(Measure measure, std::optional<std::string_view> queue = {}) const;

 Q_SIGNALS:
  void trendsChanged();

 private:
  static std::vector<Column<MonitorRow>> columns(const LiveSite& site);
  QList<double> summed(Measure measure, std::optional<std::string_view> queue, double scale) const;
  void refresh();

  const LiveSite& site_;
  protocol::Trends trends_;
};

}  // namespace daybook::console
