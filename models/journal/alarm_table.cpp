#include "models/journal/alarm_table.h"

#include "models/strings.h"

namespace daybook::console {

AlarmTable::AlarmTable(const LiveSite& site, QObject* parent)
    : KeyedTable(keyOf, columns(site), parent) {}

Tone AlarmTable::toneOf(const protocol::Alarm& alarm) {
  return alarm.severity == protocol::Severity::urgent ? Tone::danger : Tone::warning;
}

QString AlarmTable::keyOf(const protocol::Alarm& alarm) {
  return QString::number(alarm.id) + ' ' + toQt(alarm.kind) + ' ' + toQt(alarm.subject);
}

Cell AlarmTable::stateCell(const protocol::Alarm& alarm, const LiveSite& site) {
  if (alarm.cleared_at) {
    return {.text = tr("Cleared"),
            .tone = Tone::muted,
            .icon = Icon::check_circle,
            .detail = site.format().exact(*alarm.cleared_at)};
  }
  if (alarm.acknowledged_at) {
    return {.text = tr("Acknowledged"),
            .icon = Icon::info_circle,
            .detail = site.format().exact(*alarm.acknowledged_at)};
  }
  const Tone tone = toneOf(alarm);
  return alarmCell(tone == Tone::danger ? tr("Urgent") : tr("Warning"), tone);
}

std::vector<Column<protocol::Alarm>> AlarmTable::columns(const LiveSite& site) {
  using Row = const protocol::Alarm&;
  return {
      {tr("State"), ColumnKind::label, [&](Row alarm) { return stateCell(alarm, site); }},
      {tr("Raised"), ColumnKind::digits,
       [&](Row alarm) { return momentCell(site.format(), alarm.raised_at, site.status().now); }},
      {tr("Alarm"), ColumnKind::prose,
       [](Row alarm) {
         return Cell{toQt(alarm.message), alarm.cleared_at ? Tone::muted : Tone::plain};
       }},
      {tr("Acknowledged by"), ColumnKind::label,
       [](Row alarm) {
         return alarm.acknowledged_by ? Cell{toQt(*alarm.acknowledged_by)} : absentCell();
       }},
  };
}

LogTable::LogTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::LogLine& line) { return QString::number(line.offset); },
                 columns(site), parent) {}

std::vector<Column<protocol::LogLine>> LogTable::columns(const LiveSite& site) {
  using Row = const protocol::LogLine&;
  return {
      {tr("When"), ColumnKind::digits,
       [&](Row line) { return momentCell(site.format(), line.at, site.status().now); }},
      {tr("Level"), ColumnKind::label,
       [](Row line) {
         const Tone tone = line.level == "warning" ? Tone::warning : Tone::danger;
         return line.level == "info" ? Cell{toQt(line.level), Tone::muted}
                                     : Cell{toQt(line.level), tone, alarmIcon(tone)};
       }},
      {tr("Message"), ColumnKind::prose, [](Row line) { return Cell{toQt(line.text)}; }},
  };
}

}  // namespace daybook::console
