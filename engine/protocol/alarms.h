#pragma once

#include "engine/protocol/route.h"

namespace daybook::protocol {

BOOST_DEFINE_ENUM_CLASS(AlarmState, raised, acknowledged, cleared)
// Work has stopped or the books are in doubt, or else a person should look soon.
BOOST_DEFINE_ENUM_CLASS(Severity, urgent, warning)

struct Alarm {
  // 0 while the store cannot record it.
  std::int64_t id = 0;
  // "stuck", "monitor_failed"
  std::string kind;
  // The queue, date, intake or link that it is about.
  std::string subject;
  std::string message;
  Severity severity = Severity::urgent;
  AlarmState state = AlarmState::raised;
  Instant raised_at;
  std::optional<Instant> acknowledged_at;
  std::optional<std::string> acknowledged_by;
  std::optional<Instant> cleared_at;
};
BOOST_DESCRIBE_STRUCT(Alarm, (),
                      (id, kind, subject, message, severity, state, raised_at, acknowledged_at,
                       acknowledged_by, cleared_at))

struct ListAlarms {
  static constexpr Route route{Method::get, "/v1/alarms", Right::view,
                               "List the alarms in force, worst first"};
  using Response = std::vector<Alarm>;
  // How many cleared ones follow them, newest first.
  std::int64_t cleared = 0;
};
BOOST_DESCRIBE_STRUCT(ListAlarms, (), (cleared))

struct AcknowledgeAlarm {
  static constexpr Route route{Method::post, "/v1/alarms/{id}/ack", Right::operate,
                               "Say that an alarm is being seen to"};
  using Response = Alarm;
  std::int64_t id = 0;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(AcknowledgeAlarm, (), (id, reason))

}  // namespace daybook::protocol
