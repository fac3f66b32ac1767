#include "engine/tables/date_cell.h"

#include <QLocale>

#include <algorithm>
#include <map>

#include "engine/tables/header.h"
#include "engine/tables/row_reader.h"
#include "engine/values/text.h"

namespace daybook::tables {
namespace {

using namespace std::chrono_literals;

// A run of digits, or the name of a month.
struct DatePart {
  int value = 0;
  // 0 for a name.
  std::size_t digits = 0;
};

template <class Test>
std::string_view takeWhile(std::string_view& rest, Test test) {
  const std::string_view taken(rest.begin(), std::ranges::find_if_not(rest, test));
  rest.remove_prefix(taken.size());
  return taken;
}

bool takeWord(std::string_view& rest, std::string_view word) {
  const bool found = equalIgnoringCase(rest.substr(0, word.size()), word);
  rest.remove_prefix(found ? word.size() : 0);
  return found;
}

DatePart takeNumber(std::string_view& rest) {
  const std::string_view digits = takeWhile(rest, isDigit);
  return {digitsAt(digits, 0, std::min<std::size_t>(digits.size(), 9)).value_or(0), digits.size()};
}

// The month that a word names, or 0 for a word that says nothing, such as a weekday.
std::optional<int> monthNamed(std::string_view word) {
  static const auto words = [] {
    std::map<std::string, int, std::less<>> known{{"sept", 9}, {"mrz", 3}, {"st", 0}, {"nd", 0},
                                                  {"rd", 0},   {"th", 0},  {"of", 0}, {"de", 0}};
    const auto learn = [&](const QString& name, int month) {
      known.emplace(foldedName(name.toStdString()), month);
      known.emplace(lowerCase(name.toStdString()), month);
    };
    for (const auto format : {QLocale::LongFormat, QLocale::ShortFormat}) {
      for (const char* language : {"en", "de", "fr", "es", "it", "nl", "pt"}) {
        for (int month = 1; month <= 12; ++month) {
          learn(QLocale(QString::fromLatin1(language)).monthName(month, format), month);
        }
      }
      for (int day = 1; day <= 7; ++day) {
        learn(QLocale::c().dayName(day, format), 0);
      }
    }
    return known;
  }();
  auto found = words.find(lowerCase(word));
  if (found == words.end()) {
    found = words.find(foldedName(word));
  }
  return found == words.end() ? std::nullopt : std::optional(found->second);
}

bool isDateSeparator(char letter) {
  return letter == ' ' || letter == '-' || letter == '/' || letter == '.' || letter == ',';
}

std::optional<std::array<DatePart, 3>> takeDateParts(std::string_view& rest) {
  std::array<DatePart, 3> parts;
  for (std::size_t count = 0; count < parts.size();) {
    const DatePart number = takeNumber(rest);
    if (count == 0 && number.digits == 8) {
      return {
          {{{number.value / 10000, 4}, {number.value / 100 % 100, 2}, {number.value % 100, 2}}}};
    }
    if (number.digits > 0) {
      parts.at(count++) = number;
    } else {
      const std::string_view word =
          takeWhile(rest, [](char letter) { return isLetter(letter) || (letter & 0x80) != 0; });
      const auto month = word.empty() ? std::nullopt : monthNamed(word);
      if (!month) {
        return std::nullopt;
      }
      if (*month > 0) {
        parts.at(count++) = {*month, 0};
      }
    }
    if (count < parts.size()) {
      takeWhile(rest, isDateSeparator);
    }
  }
  return parts;
}

std::optional<Date> dateOf(DatePart year, DatePart month, DatePart day) {
  if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits == 0 ||
      day.digits > 2) {
    return std::nullopt;
  }
  if (year.digits == 2) {
    // As POSIX reads a year without its century.
    year.value += year.value < 69 ? 2000 : 1900;
  }
  std::array<char, 10> text{};
  text.fill('-');
  const auto put = [&](std::size_t at, int value) {
    text.at(at) = static_cast<char>('0' + value / 10);
    text.at(at + 1) = static_cast<char>('0' + value % 10);
  };
  put(0, year.value / 100);
  put(2, year.value % 100);
  put(5, month.value);
  put(8, day.value);
  return Date::tryParse({text.data(), text.size()});
}

// ":26", for minutes or seconds.
std::optional<int> takeSixtieths(std::string_view& rest) {
  const auto count = rest.starts_with(':') ? digitsAt(rest, 1, 2) : std::nullopt;
  if (!count || *count > 59) {
    return std::nullopt;
  }
  rest.remove_prefix(3);
  return count;
}

std::chrono::nanoseconds takeSeconds(std::string_view& rest) {
  const auto seconds = takeSixtieths(rest);
  std::chrono::nanoseconds time = std::chrono::seconds(seconds.value_or(0));
  if (seconds && digitsAt(rest, 1, 1) && (takeWord(rest, ".") || takeWord(rest, ","))) {
    auto unit = 1'000'000'000ns;
    for (const char digit : takeWhile(rest, isDigit)) {
      time += (unit /= 10) * (digit - '0');
    }
  }
  return time;
}

// "Z", "UTC", "+01", "+0100" or "+01:00", and then nothing.
bool readOffset(std::string_view rest, DateTime& into) {
  if (takeWord(rest, "Z") || takeWord(rest, "UTC") || takeWord(rest, "GMT")) {
    into.offset = 0min;
  }
  const bool behind = takeWord(rest, "-");
  if (behind || takeWord(rest, "+")) {
    const DatePart size = takeNumber(rest);
    const int hours = size.digits == 4 ? size.value / 100 : size.value;
    const int minutes = size.digits == 4 ? size.value % 100 : takeSixtieths(rest).value_or(0);
    if (size.digits == 0 || hours > 23 || minutes > 59) {
      return false;
    }
    into.offset = std::chrono::minutes(hours * 60 + minutes) * (behind ? -1 : 1);
  }
  return rest.empty();
}

bool readTime(std::string_view rest, DateTime& into) {
  if (!takeWord(rest, "T") && !takeWord(rest, " at ")) {
    takeWord(rest, ",");
  }
  rest = unpadded(rest);
  auto [hour, digits] = takeNumber(rest);
  const auto minute = takeSixtieths(rest);
  const auto seconds = takeSeconds(rest);
  if (digits == 0 || hour > 23 || !minute) {
    return false;
  }
  rest = unpadded(rest);
  if (!rest.empty()) {
    const bool afternoon = takeWord(rest, "pm") || takeWord(rest, "p.m.");
    if (afternoon || takeWord(rest, "am") || takeWord(rest, "a.m.")) {
      if (hour > 12) {
        return false;
      }
      hour = hour % 12 + (afternoon ? 12 : 0);
    }
  }
  into.time_of_day = std::chrono::minutes(hour * 60 + *minute) + seconds;
  return rest.empty() || readOffset(unpadded(rest), into);
}

}  // namespace

DateCell::DateCell(std::string_view cell) {
  const auto parts = takeDateParts(cell);
  has_time_ = !cell.empty();
  if (!parts || (has_time_ && !readTime(cell, time_))) {
    return;
  }
  const auto [first, second, third] = *parts;
  if (first.digits == 4) {
    allow(any_order, dateOf(first, second, third));
  } else if (first.digits == 0) {
    allow(any_order, dateOf(third, first, second));
  } else if (second.digits == 0) {
    allow(any_order, dateOf(third, second, first));
  } else {
    allow(only(DateOrder::dmy), dateOf(third, second, first));
    allow(only(DateOrder::mdy), dateOf(third, first, second));
    allow(only(DateOrder::ymd), dateOf(first, second, third));
  }
}

void DateCell::allow(ConventionSet orders, std::optional<Date> date) {
  for (std::size_t order = 0; date && order < dates_.size(); ++order) {
    if ((orders & only(order)) != 0) {
      dates_.at(order) = *date;
      fits_ |= only(order);
    }
  }
}

bool DateCell::differsWithin(ConventionSet orders) const {
  const Date& first = dates_.at(firstOf<std::size_t>(orders));
  for (std::size_t order = 0; order < dates_.size(); ++order) {
    if ((orders & only(order)) != 0 && dates_.at(order) != first) {
      return true;
    }
  }
  return false;
}

DateTime DateCell::value(ConventionSet orders) const {
  return {dates_.at(firstOf<std::size_t>(orders)), time_.time_of_day, time_.offset};
}

}  // namespace daybook::tables
