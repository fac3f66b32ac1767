#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "engine/values/date.h"

namespace daybook {

using Duration = std::chrono::milliseconds;
using Instant = std::chrono::sys_time<Duration>;

// The wall clock, which may jump. Time-outs use std::chrono::steady_clock instead.
class Clock {
 public:
  virtual ~Clock() = default;
  virtual Instant now() const = 0;
};

const Clock& systemClock();

// A date and time as someone wrote it, with or without its offset from UTC.
struct DateTime {
  Date date;
  std::chrono::nanoseconds time_of_day{};
  std::optional<std::chrono::minutes> offset;

  // Reads ISO 8601 with a T or a space. A date alone is its midnight.
  static DateTime parse(std::string_view text);
  // "2010-12-01 08:26:00", as SQLite writes it, then any fraction and offset.
  std::string text() const;
  void appendTo(std::string& written) const;
  // Without an offset, the time counts as UTC.
  Instant instant() const;
};

// "2010-12-01T08:26:00.000Z"
std::string formatInstant(Instant instant);

// "250ms", "30s", "5m", "2h", "90d"
Duration parseDuration(std::string_view text);
// For people: "250 ms", "12 min".
std::string describeDuration(Duration duration);

}  // namespace daybook
