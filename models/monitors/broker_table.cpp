#include "models/monitors/broker_table.h"

#include "models/strings.h"

namespace daybook::console {

using protocol::BrokerState;

BrokerTable::BrokerTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::BrokerStatus& broker) { return toQt(broker.name); },
                 columns(site), parent) {}

Cell BrokerTable::stateOf(const protocol::BrokerStatus& broker) {
  if (broker.trouble) {
    return alarmCell(broker.state == BrokerState::down ? tr("Out of reach")
                                                       : tr("Address refused"));
  }
  if (broker.state == BrokerState::connected) {
    return {.text = tr("Connected"), .icon = Icon::check_circle};
  }
  return broker.state == BrokerState::connecting
             ? Cell{.text = tr("Connecting"), .tone = Tone::accent, .icon = Icon::hourglass_split}
             : Cell{.text = tr("Not in use"), .tone = Tone::muted, .icon = Icon::dash_circle};
}

std::vector<Column<protocol::BrokerStatus>> BrokerTable::columns(const LiveSite& site) {
  using Row = const protocol::BrokerStatus&;
  return {
      {tr("Broker"), ColumnKind::label,
       [](Row broker) { return Cell{.text = toQt(broker.name), .strong = true}; }},
      {tr("State"), ColumnKind::label, stateOf},
      {tr("Since"), ColumnKind::digits,
       [&](Row broker) { return momentCell(site.format(), broker.since, site.status().now); }},
      {tr("Sent"), ColumnKind::number,
       [&](Row broker) { return countCell(site.format(), broker.sent); }},
      {tr("Received"), ColumnKind::number,
       [&](Row broker) { return countCell(site.format(), broker.received); }},
      {tr("Replies due"), ColumnKind::number,
       [&](Row broker) { return countCell(site.format(), broker.awaited); }},
      {tr("Connection"), ColumnKind::prose,
       [](Row broker) {
         return broker.trouble ? Cell{tr("%1 · %2").arg(toQt(broker.url), toQt(*broker.trouble))}
                               : Cell{toQt(broker.url), Tone::muted};
       }},
  };
}

std::vector<Concern> BrokerTable::concerns(Instant now) const {
  std::vector<Concern> found;
  for (const protocol::BrokerStatus& broker : rows()) {
    if (broker.trouble && !broker.alarming) {
      const QString predicate = broker.state == BrokerState::down
                                    ? tr("has been out of reach for %1: %2")
                                    : tr("has refused an address for %1: %2");
      found.push_back({Tone::danger, tr("The broker %1").arg(toQt(broker.name)),
                       predicate.arg(Format::age(now - broker.since), toQt(*broker.trouble)),
                       Place{PageId::monitors}});
    }
  }
  return found;
}

}  // namespace daybook::console
