#pragma once

#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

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
  using Choice = std::function<bool(std::string_view queue)>;
  // With no name, every queue.
  static Choice only(std::optional<std::string> queue);
  // Of the chosen queues together: one value a step, oldest first. A rate is in items a second.
  QList<double> depths(const Choice& queues) const;
  QList<double> rates(Measure measure, const Choice& queues) const;

 Q_SIGNALS:
  void trendsChanged();

 private:
  static std::vector<Column<MonitorRow>> columns(const LiveSite& site);
  QList<double> summed(Measure measure, const Choice& queues, double scale) const;
  void refresh();

  const LiveSite& site_;
  protocol::Trends trends_;
};

}  // namespace daybook::console
