#pragma once

#include "engine/protocol/alarms.h"
#include "engine/protocol/enquiries.h"
#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

namespace daybook::console {

// The alarms in force, worst first, and then those that cleared last.
class AlarmTable : public KeyedTable<protocol::Alarm> {
  Q_DECLARE_TR_FUNCTIONS(AlarmTable)

 public:
  AlarmTable(const LiveSite& site, QObject* parent);

  static Tone toneOf(const protocol::Alarm& alarm);
  // Tells one raising of an alarm from every other.
  static QString keyOf(const protocol::Alarm& alarm);

 private:
  static std::vector<Column<protocol::Alarm>> columns(const LiveSite& site);
  static Cell stateCell(const protocol::Alarm& alarm, const LiveSite& site);
};

// The end of the engine's log file.
class LogTable : public KeyedTable<protocol::LogLine> {
  Q_DECLARE_TR_FUNCTIONS(LogTable)

 public:
  LogTable(const LiveSite& site, QObject* parent);

 private:
  static std::vector<Column<protocol::LogLine>> columns(const LiveSite& site);
};

}  // namespace daybook::console
