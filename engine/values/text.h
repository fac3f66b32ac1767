#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace daybook {

// ASCII only, whatever the locale.
constexpr bool isDigit(char letter) {
  return letter >= '0' && letter <= '9';
}
constexpr bool isLetter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");
// What a user could have named instead: "there are a, b", "there is only a" or "there are none".
std::string choices(const std::vector<std::string>& names);
// Folds ASCII letters only, as SQL and HTTP do.
std::string lowerCase(std::string_view text);
bool equalIgnoringCase(std::string_view one, std::string_view other);

bool isUtf8(std::string_view text);
// Expects UTF-8. Covers the C1 range, which terminals also obey.
bool hasControlCharacter(std::string_view text);
// One line that a terminal shows and does not obey.
std::string printable(std::string_view text);
// A user's value as a message cites it: printable, shortened, and in quotes.
std::string cited(std::string_view text);

// Pairs of a phrase and what to put in its place, tried in order.
using Terms = std::vector<std::pair<std::string_view, std::string>>;
std::string withTerms(std::string_view text, const Terms& terms);

// "1,234"
std::string grouped(std::int64_t count);
// "1 line", "1,234 lines"
std::string counted(std::int64_t count, std::string_view noun);

// Appends UTF-8 text as a JSON string.
void appendJsonString(std::string& json, std::string_view text);
void appendInteger(std::string& text, std::int64_t value);

std::string hexadecimal(std::string_view bytes);

std::string_view version();

}  // namespace daybook
