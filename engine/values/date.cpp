#include "engine/values/date.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

std::optional<std::chrono::year_month_day> readCalendarDay(std::string_view text) {
  const auto year = digitsAt(text, 0, 4);
  const auto month = digitsAt(text, 5, 2);
  const auto day = digitsAt(text, 8, 2);
  if (text.size() != 10 || !year || !month || !day || text[4] != '-' || text[7] != '-') {
    return std::nullopt;
  }
  const auto found = std::chrono::year(*year) / *month / *day;
  return found.ok() && *year > 0 ? std::optional(found) : std::nullopt;
}

}  // namespace

Date::Date(std::chrono::sys_days day) {
  using std::chrono::sys_days, std::chrono::year;
  if (day < sys_days(year(1) / 1 / 1) || day > sys_days(year(9999) / 12 / 31)) {
    fail(ErrorCode::invalid, "the date falls outside the years 1 to 9999");
  }
  const std::chrono::year_month_day parts(day);
  fmt::format_to_n(text_.data(), text_.size(), "{:04}-{:02}-{:02}", static_cast<int>(parts.year()),
                   static_cast<unsigned>(parts.month()), static_cast<unsigned>(parts.day()));
}

std::optional<Date> Date::tryParse(std::string_view text) {
  if (!readCalendarDay(text)) {
    return std::nullopt;
  }
  Date date;
  std::ranges::copy(text, date.text_.begin());
  return date;
}

Date Date::parse(std::string_view text) {
  const auto date = tryParse(text);
  if (!date) {
    fail(ErrorCode::invalid, "{} is not a date; write it as YYYY-MM-DD", cited(text));
  }
  return *date;
}

std::chrono::sys_days Date::day() const {
  return readCalendarDay(text()).value();
}

std::optional<int> digitsAt(std::string_view text, std::size_t offset, std::size_t count) {
  if (text.size() < offset + count) {
    return std::nullopt;
  }
  int value = 0;
  for (const char letter : text.substr(offset, count)) {
    if (letter < '0' || letter > '9') {
      return std::nullopt;
    }
    value = value * 10 + (letter - '0');
  }
  return value;
}

}  // namespace daybook
