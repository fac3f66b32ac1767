#pragma once

#include "engine/values/time_zone.h"

// Times that come once a day, on a wall clock that is put forward and back.
namespace daybook {

// When the zone's clocks show that time on that date. A time that they show twice is the first of
// the two. One that they skip comes as long after the change as it would have without it.
Instant instantAt(const TimeZone& zone, Date date, std::chrono::nanoseconds time_of_day);

// The latest date on which the time of day has come.
Date lastDateReached(const TimeZone& zone, std::chrono::nanoseconds time_of_day, Instant now);

// "06:00"
std::string formatTimeOfDay(std::chrono::minutes time_of_day);

}  // namespace daybook
