#include "engine/values/daily.h"

#include <fmt/core.h>

namespace daybook {

Instant instantAt(const TimeZone& zone, Date date, std::chrono::nanoseconds time_of_day) {
  const Instant shown = DateTime{date, time_of_day}.instant();
  const auto offset_at = [&](Instant instant) {
    return zone.localTime(instant).instant() - instant;
  };
  const Instant by_earlier = shown - offset_at(shown - std::chrono::days(1));
  const Instant by_later = shown - offset_at(shown + std::chrono::days(1));
  const auto fits = [&](Instant instant) { return instant + offset_at(instant) == shown; };
  return !fits(by_earlier) && fits(by_later) ? by_later : by_earlier;
}

Date lastDateReached(const TimeZone& zone, std::chrono::nanoseconds time_of_day, Instant now) {
  const Date today = zone.dateAt(now);
  return instantAt(zone, today, time_of_day) <= now ? today : today.plusDays(-1);
}

std::string formatTimeOfDay(std::chrono::minutes time_of_day) {
  return fmt::format("{:02}:{:02}", time_of_day.count() / 60, time_of_day.count() % 60);
}

}  // namespace daybook
