#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "app/ctl/reason.h"
#include "app/ctl/table.h"
#include "engine/protocol/alarms.h"

namespace daybook::ctl {
namespace {

Report runAlarmList(Invocation& invocation) {
  const auto [alarms, json] =
      invocation.ask(protocol::ListAlarms{invocation.arguments().has("--all") ? 1000 : 0});
  Table table({">ID", "RAISED", "SEVERITY", "STATE", "KIND", "MESSAGE"});
  for (const protocol::Alarm& alarm : alarms) {
    table.add({std::to_string(alarm.id), invocation.localTime(alarm.raised_at),
               std::string(nameOf(alarm.severity)), std::string(nameOf(alarm.state)), alarm.kind,
               alarm.message});
  }
  return {json, alarms.empty() ? "There are no alarms.\n" : table.text()};
}

Report runAlarmAck(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const auto [alarm, json] = invocation.ask(
      protocol::AcknowledgeAlarm{arguments.integer("ID").value(), reasonOf(arguments)});
  return {json, alarm.cleared_at ? fmt::format("Alarm {} has cleared already.\n", alarm.id)
                                 : fmt::format("Alarm {} is acknowledged by {}.\n", alarm.id,
                                               printable(alarm.acknowledged_by.value_or("")))};
}

}  // namespace

Command alarmCommand() {
  return group("alarm", "List and acknowledge alarms",
               {{"list",
                 "List the alarms in force, worst first",
                 {{"--all", "Also the last 1,000 that have cleared"}},
                 runAlarmList},
                {"ack",
                 "Say that an alarm is being seen to",
                 {{"ID", "The alarm, by the id in `alarm list`", Occurs::required}, reasonOption()},
                 runAlarmAck}});
}

}  // namespace daybook::ctl
