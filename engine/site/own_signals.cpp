#include "engine/site/own_signals.h"

namespace daybook {
namespace {

struct DayEnd {
  Date date;
  bool forced = false;
  std::optional<std::string> seal;
  std::string failure;
};
BOOST_DESCRIBE_STRUCT(DayEnd, (), (date, forced, seal, failure))

}  // namespace

void signalEndsOfDays(Closing& closing, Dispatch& dispatch) {
  closing.onEnded([&dispatch](Commit& commit, const Close& close) {
    dispatch.raise(commit, close.state == DayState::complete ? "day.complete" : "day.failed",
                   protocol::toJson(DayEnd{close.date, close.forced, close.seal, close.failure}));
  });
}

void signalAlarms(Alarms& alarms, Dispatch& dispatch) {
  alarms.listen([&dispatch](Commit& commit, const protocol::Alarm& alarm) {
    dispatch.raise(commit,
                   alarm.state == protocol::AlarmState::cleared ? "alarm.cleared" : "alarm.raised",
                   protocol::toJson(alarm));
  });
}

}  // namespace daybook
