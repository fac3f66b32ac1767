#include "engine/client/day_ending.h"

namespace daybook {

protocol::DayInfo endDay(Client& client, const protocol::EndDay& request, Follow follow) {
  protocol::DayInfo day = client.call(request);
  while (day.state == DayState::complete_in_progress ||
         (day.state == DayState::complete_waiting && follow == Follow::to_the_end)) {
    day = client.call(protocol::AwaitDay{day.date, day.state});
  }
  return day;
}

CaughtUp catchUp(Client& client, std::optional<Date> last,
                 const std::function<void(const protocol::DayInfo&)>& on_day) {
  CaughtUp result;
  while (result.ok) {
    const protocol::DayInfo next = client.call(protocol::ShowDay{.next_to_end = true});
    if (next.date > last.value_or(next.last_due)) {
      break;
    }
    result.days.push_back(
        endDay(client, {.date = next.date, .reason = "catch-up"}, Follow::to_the_end));
    result.ok = result.days.back().state == DayState::complete;
    if (result.ok && on_day) {
      on_day(result.days.back());
    }
  }
  return result;
}

}  // namespace daybook
