#include "models/monitors/monitor_table.h"

#include "models/concerns.h"
#include "models/strings.h"
#include "models/words.h"

namespace daybook::console {
namespace {

Tone backlogTone(const MonitorRow& row, Tone normal) {
  return heldUp(row.queue) ? Tone::warning : normal;
}

Cell oldestCell(const MonitorRow& row) {
  return {.text = row.oldest,
          .tone = backlogTone(row, row.queue.oldest ? Tone::plain : Tone::muted),
          .strong = heldUp(row.queue)};
}

}  // namespace

MonitorTable::MonitorTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const MonitorRow& row) { return toQt(row.queue.name); }, columns(site), parent),
      site_(site) {
  connect(&site, &LiveSite::statusChanged, this, &MonitorTable::refresh);
  refresh();
}

std::vector<Column<MonitorRow>> MonitorTable::columns(const LiveSite& site) {
  using enum ColumnKind;
  using Row = const MonitorRow&;
  const Format& format = site.format();
  return {
      {tr("Monitor"), prose, [](Row row) { return Cell{toQt(row.queue.name)}; }},
      {tr("State"), prose,
       [&](Row row) {
         Cell state = Words::state(row.queue, site);
         state.detail = Words::lastChange(row.queue, format, site.status().now);
         return state;
       }},
      {tr("Order"), label,
       [](Row row) {
         return Cell{.text = Words::order(row.queue.order),
                     .detail = Words::orderExplained(row.queue.order)};
       }},
      {tr("Depth"), number,
       [&](Row row) { return countCell(format, row.queue.depth, backlogTone(row, Tone::plain)); }},
      {tr("Trend"), trend,
       [](Row row) {
         return Cell{.tone = backlogTone(row, Tone::muted),
                     .detail = tr("The depth over the last 15 minutes at most"),
                     .trend = row.depths};
       }},
      {tr("Oldest"), number, oldestCell},
      {tr("In /s"), number, [&](Row row) { return rateCell(format, row.queue.in_rate); }},
      {tr("Out /s"), number, [&](Row row) { return rateCell(format, row.queue.out_rate); }},
      {tr("Stuck"), number,
       [&](Row row) { return countCell(format, row.queue.stuck, Tone::danger); }},
      {tr("Workers"), number,
       [&](Row row) {
         const QString busy = format.count(row.queue.busy_workers);
         const QString all = format.count(row.queue.workers);
         return Cell{.text = tr("%1 / %2").arg(busy, all),
                     .detail = tr("%1 busy of %2").arg(busy, all),
                     .exact = QString::number(row.queue.workers)};
       }},
  };
}

void MonitorTable::setTrends(protocol::Trends trends) {
  if (trends != trends_) {
    trends_ = std::move(trends);
    refresh();
    Q_EMIT trendsChanged();
  }
}

MonitorTable::Choice MonitorTable::only(std::optional<std::string> queue) {
  return [queue = std::move(queue)](std::string_view name) { return !queue || name == *queue; };
}

QList<double> MonitorTable::depths(const Choice& queues) const {
  return summed(&protocol::QueueTrend::depth, queues, 1);
}

QList<double> MonitorTable::rates(Measure measure, const Choice& queues) const {
  return summed(measure, queues, 1 / std::chrono::duration<double>(trends_.step_ms).count());
}

QList<double> MonitorTable::summed(Measure measure, const Choice& queues, double scale) const {
  QList<double> totals;
  for (const protocol::QueueTrend& trend : trends_.queues) {
    if (!queues(trend.name)) {
      continue;
    }
    // A queue that was defined later has fewer steps; all of them end together.
    const std::vector<std::int64_t>& steps = trend.*measure;
    totals.insert(0, std::max<qsizetype>(0, std::ssize(steps) - totals.size()), 0);
    auto total = totals.end() - std::ssize(steps);
    for (const std::int64_t step : steps) {
      *total++ += static_cast<double>(step) * scale;
    }
  }
  return totals;
}

void MonitorTable::refresh() {
  std::vector<MonitorRow> fresh;
  for (const protocol::QueueStatus& queue : site_.status().queues) {
    fresh.push_back({queue, depths(only(queue.name)) << static_cast<double>(queue.depth),
                     ageCell(site_.format(), queue.oldest, site_.status().now).text});
  }
  // The worst first, since a small screen has no room for them all.
  std::ranges::stable_sort(fresh, std::greater(), [this](const MonitorRow& row) {
    const Tone tone = Words::state(row.queue, site_).tone;
    return std::pair(tone >= Tone::warning ? tone : Tone::plain, row.queue.stuck > 0);
  });
  update(std::move(fresh));
}

}  // namespace daybook::console
