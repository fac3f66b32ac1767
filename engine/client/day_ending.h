#pragma once

#include <functional>

#include "engine/client/client.h"
#include "engine/protocol/days.h"

// Ending days from outside the engine. These block; Client::hangUp ends the wait, and not the
// close.
namespace daybook {

// How far to follow an asynchronous close. A synchronous one is always followed to its end.
enum class Follow { until_sent, to_the_end };

constexpr bool isEnding(DayState state) {
  return state == DayState::complete_in_progress || state == DayState::complete_waiting;
}

// If the check fails, the day is as it was and its `failures` say why.
protocol::DayInfo endDay(Client& client, const protocol::EndDay& request, Follow follow);

struct CaughtUp {
  // False if the last of the days is not complete.
  bool ok = true;
  std::vector<protocol::DayInfo> days;
};
BOOST_DESCRIBE_STRUCT(CaughtUp, (), (ok, days))

// Ends the days up to `last`, or by default those that are overdue, in order. It stops at the first
// that does not complete. `on_day` hears of each that does.
CaughtUp catchUp(Client& client, std::optional<Date> last,
                 const std::function<void(const protocol::DayInfo&)>& on_day = {});

}  // namespace daybook
