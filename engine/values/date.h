#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace daybook {

// A day of the calendar, in no time zone. It holds its ISO text, which sorts in date order and is
// what the store and the protocol use.
class Date {
 public:
  Date() = default;
  explicit Date(std::chrono::sys_days day);

  // Reads YYYY-MM-DD.
  static std::optional<Date> tryParse(std::string_view text);
  static Date parse(std::string_view text);

  std::string_view text() const { return {text_.data(), text_.size()}; }
  std::chrono::sys_days day() const;
  Date plusDays(int count) const { return Date(day() + std::chrono::days(count)); }

  auto operator<=>(const Date&) const = default;

 private:
  std::array<char, 10> text_{'1', '9', '7', '0', '-', '0', '1', '-', '0', '1'};
};

// The number that exactly `count` digits at `offset` spell.
std::optional<int> digitsAt(std::string_view text, std::size_t offset, std::size_t count);

}  // namespace daybook
