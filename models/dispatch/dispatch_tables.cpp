#include "models/dispatch/dispatch_tables.h"

#include "engine/values/text.h"
#include "models/concerns.h"
#include "models/strings.h"
#include "models/words.h"

namespace daybook::console {

DispatchQueueTable::DispatchQueueTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const DispatchQueueRow& row) { return toQt(row.queue.name); }, columns(site),
                 parent),
      site_(site) {}

void DispatchQueueTable::show(const protocol::DispatchInfo& dispatch) {
  std::vector<DispatchQueueRow> fresh;
  for (const protocol::DispatchQueueInfo& queue : dispatch.queues) {
    DispatchQueueRow& row = fresh.emplace_back(DispatchQueueRow{queue});
    if (const protocol::QueueStatus* monitor = site_.queue(queue.name)) {
      row.monitor = *monitor;
    }
    for (const protocol::EventInfo& event : dispatch.events) {
      row.raised += event.queue == queue.name ? event.raised : 0;
    }
  }
  std::ranges::stable_sort(fresh, {}, [](const DispatchQueueRow& row) { return row.queue.kind; });
  update(std::move(fresh));
}

Cell DispatchQueueTable::kindCell(const protocol::DispatchQueueInfo& queue) {
  if (queue.remote) {
    return {.text = tr("remote"), .detail = tr("Another site dispatches its events")};
  }
  const Order order =
      queue.kind == protocol::DispatchKind::ordered ? Order::ordered : Order::unordered;
  return {.text = Words::order(order), .detail = Words::orderExplained(order)};
}

std::vector<Column<DispatchQueueRow>> DispatchQueueTable::columns(const LiveSite& site) {
  using enum ColumnKind;
  using Row = const DispatchQueueRow&;
  using Monitor = const protocol::QueueStatus&;
  const Format& format = site.format();
  const auto of_monitor = [](auto cell) {
    return [cell](Row row) { return row.monitor ? cell(*row.monitor) : absentCell(); };
  };
  return {
      {tr("Queue"), prose, [](Row row) { return Cell{toQt(row.queue.name)}; }},
      {tr("Kind"), label, [](Row row) { return kindCell(row.queue); }},
      {tr("State"), prose,
       [&](Row row) {
         return row.monitor
                    ? Words::state(*row.monitor, site)
                    : Cell{.text = tr("Dispatched at %1").arg(toQt(row.queue.remote.value_or(""))),
                           .icon = Icon::broadcast};
       }},
      {tr("Events"), number, [&](Row row) { return countCell(format, row.raised); }},
      {tr("Depth"), number, of_monitor([&](Monitor queue) {
         return countCell(format, queue.depth, heldUp(queue) ? Tone::warning : Tone::plain);
       })},
      {tr("Oldest"), age,
       of_monitor([&](Monitor queue) { return ageCell(format, queue.oldest, site.status().now); })},
      {tr("Out /s"), number,
       of_monitor([&](Monitor queue) { return rateCell(format, queue.out_rate); })},
      {tr("Stuck"), number,
       of_monitor([&](Monitor queue) { return countCell(format, queue.stuck, Tone::danger); })},
      {tr("Workers"), number, of_monitor([&](Monitor queue) {
         return Cell{
             tr("%1 / %2").arg(format.count(queue.busy_workers), format.count(queue.workers))};
       })},
  };
}

EventTable::EventTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::EventInfo& event) { return toQt(event.name); }, columns(site),
                 parent) {}

QString EventTable::cause(const protocol::EventInfo& event) {
  const QString source = toQt(event.source);
  if (event.kind == protocol::EventKind::signal) {
    return tr("A signal");
  }
  if (event.kind == protocol::EventKind::file) {
    return tr("Files in %1").arg(source);
  }
  const QString what =
      event.kind == protocol::EventKind::updates
          ? tr("Updates of %1").arg(source)
          : tr("Subfiles of %1 by %2").arg(source, toQt(joined(event.subfile_key)));
  return event.fields.empty() ? what : tr("%1 (%2)").arg(what, toQt(joined(event.fields)));
}

Cell EventTable::adaptersCell(const protocol::EventInfo& event) {
  QStringList adapters;
  for (const protocol::AdapterInfo& adapter : event.adapters) {
    adapters << tr("%1 as %2").arg(toQt(adapter.program), toQt(nameOf(adapter.format)).toUpper());
  }
  return adapters.isEmpty() ? Cell{.text = tr("At the other site"), .tone = Tone::muted}
                            : Cell{adapters.join(", ")};
}

std::vector<Column<protocol::EventInfo>> EventTable::columns(const LiveSite& site) {
  using enum ColumnKind;
  using Row = const protocol::EventInfo&;
  const Format& format = site.format();
  return {
      {tr("Event"), label, [](Row event) { return Cell{toQt(event.name)}; }},
      {tr("Raised by"), prose, [](Row event) { return Cell{cause(event)}; }},
      {tr("Queue"), label, [](Row event) { return Cell{toQt(event.queue)}; }},
      {tr("Adapters"), label, adaptersCell},
      {tr("Raised"), number, [&](Row event) { return countCell(format, event.raised); }},
      {tr("Delivered"), number, [&](Row event) { return countCell(format, event.delivered); }},
  };
}

DeliveryTable::DeliveryTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::DeliveryInfo& it) { return QString::number(number(it.id)); },
                 columns(site), parent) {}

std::vector<Column<protocol::DeliveryInfo>> DeliveryTable::columns(const LiveSite& site) {
  using enum ColumnKind;
  using Row = const protocol::DeliveryInfo&;
  return {
      {tr("When"), digits,
       [&](Row it) { return momentCell(site.format(), it.finished_at, site.status().now); }},
      {tr("Event"), label,
       [](Row it) { return Cell{.text = toQt(it.event), .detail = toQt(it.event_id)}; }},
      {tr("Adapter"), label, [](Row it) { return Cell{toQt(it.program)}; }},
      {tr("Outcome"), label,
       [](Row it) {
         return it.outcome == protocol::DeliveryOutcome::delivered
                    ? Cell{.text = tr("Delivered"), .icon = Icon::check_circle}
                    : Cell{.text = tr("Discarded"), .tone = Tone::muted, .icon = Icon::dash_circle};
       }},
      {tr("Data"), prose, [](Row it) { return Cell{.text = toQt(it.data), .tone = Tone::muted}; }},
  };
}

}  // namespace daybook::console
