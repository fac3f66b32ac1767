#include "engine/values/time.h"

#include <charconv>

#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;

class SystemClock : public Clock {
 public:
  Instant now() const override {
    return std::chrono::floor<Duration>(std::chrono::system_clock::now());
  }
};

// Each of these reads from the front of `rest`, and gives nothing if it is malformed.
std::optional<std::chrono::minutes> takeHoursAndMinutes(std::string_view& rest) {
  const auto hour = digitsAt(rest, 0, 2);
  const auto minute = digitsAt(rest, 3, 2);
  if (!hour || !minute || rest[2] != ':' || *hour > 23 || *minute > 59) {
    return std::nullopt;
  }
  rest.remove_prefix(5);
  return std::chrono::minutes(*hour * 60 + *minute);
}

std::optional<std::chrono::nanoseconds> takeSeconds(std::string_view& rest) {
  if (!rest.starts_with(':')) {
    return 0ns;
  }
  const auto second = digitsAt(rest, 1, 2);
  if (!second || *second > 59) {
    return std::nullopt;
  }
  rest.remove_prefix(3);
  std::chrono::nanoseconds time = std::chrono::seconds(*second);
  if (rest.starts_with('.') && digitsAt(rest, 1, 1)) {
    rest.remove_prefix(1);
    for (auto unit = 100'000'000ns; unit > 0ns && digitsAt(rest, 0, 1); unit /= 10) {
      time += unit * (rest.front() - '0');
      rest.remove_prefix(1);
    }
  }
  return time;
}

bool readTime(std::string_view rest, DateTime& into) {
  const auto minutes = takeHoursAndMinutes(rest);
  const auto seconds = takeSeconds(rest);
  if (!minutes || !seconds) {
    return false;
  }
  into.time_of_day = *minutes + *seconds;
  if (rest == "Z") {
    into.offset = 0min;
    return true;
  }
  if (rest.starts_with('+') || rest.starts_with('-')) {
    const int sign = rest.front() == '-' ? -1 : 1;
    rest.remove_prefix(1);
    const auto size = takeHoursAndMinutes(rest);
    if (!size) {
      return false;
    }
    into.offset = *size * sign;
  }
  return rest.empty();
}

void appendTwoDigits(std::string& text, char separator, std::int64_t value) {
  text += separator;
  text += static_cast<char>('0' + value / 10);
  text += static_cast<char>('0' + value % 10);
}

}  // namespace

const Clock& systemClock() {
  static const SystemClock clock;
  return clock;
}

DateTime DateTime::parse(std::string_view text) {
  if (const auto day = Date::tryParse(text.substr(0, 10))) {
    DateTime found{.date = *day};
    if (text.size() == 10 ||
        ((text[10] == ' ' || text[10] == 'T') && readTime(text.substr(11), found))) {
      return found;
    }
  }
  fail(ErrorCode::invalid, "{} is not a date and time; write it as YYYY-MM-DD HH:MM:SS",
       cited(text));
}

std::string DateTime::text() const {
  std::string written;
  appendTo(written);
  return written;
}

void DateTime::appendTo(std::string& written) const {
  const std::chrono::hh_mm_ss time(time_of_day);
  written += date.text();
  appendTwoDigits(written, ' ', time.hours().count());
  appendTwoDigits(written, ':', time.minutes().count());
  appendTwoDigits(written, ':', time.seconds().count());
  if (time.subseconds() > 0ns) {
    written += fmt::format(".{:09}", time.subseconds().count());
    written.erase(written.find_last_not_of('0') + 1);
  }
  if (offset == 0min) {
    written += 'Z';
  } else if (offset) {
    const std::int64_t size = std::chrono::abs(*offset).count();
    appendTwoDigits(written, *offset < 0min ? '-' : '+', size / 60);
    appendTwoDigits(written, ':', size % 60);
  }
}

Instant DateTime::instant() const {
  return date.day() + std::chrono::floor<Duration>(time_of_day) - offset.value_or(0min);
}

std::string formatInstant(Instant instant) {
  const auto day = std::chrono::floor<std::chrono::days>(instant);
  const std::chrono::hh_mm_ss time(instant - day);
  return fmt::format("{}T{:02}:{:02}:{:02}.{:03}Z", Date(day).text(), time.hours().count(),
                     time.minutes().count(), time.seconds().count(), time.subseconds().count());
}

Duration parseDuration(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, Duration>, 5> units{
      {{"ms", 1ms}, {"s", 1s}, {"m", 1min}, {"h", 1h}, {"d", 24h}}};
  // Beyond this, a deadline in nanoseconds would overflow.
  constexpr Duration longest = std::chrono::years(100);
  std::uint32_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  for (const auto& [suffix, unit] : units) {
    if (error == std::errc() && std::string_view(end, text.end()) == suffix &&
        unit * count <= longest) {
      return unit * count;
    }
  }
  fail(ErrorCode::invalid, R"({} is not a duration such as "250ms", "30s", "5m", "2h" or "90d")",
       cited(text));
}

std::string describeDuration(Duration duration) {
  if (duration < 1s) {
    return fmt::format("{} ms", duration.count());
  }
  if (duration < 2min) {
    return fmt::format("{} s", duration / 1s);
  }
  if (duration < 2h) {
    return fmt::format("{} min", duration / 1min);
  }
  return duration < 48h ? fmt::format("{} h", duration / 1h)
                        : fmt::format("{} days", duration / 24h);
}

}  // namespace daybook
