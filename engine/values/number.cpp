#include "engine/values/number.h"

#include <charconv>
#include <limits>

#include "engine/values/error.h"
#include "engine/values/money.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

// The value is significand × 10^power, and the significand has no trailing zero.
struct Scientific {
  bool negative = false;
  MoneySum significand = 0;
  int digits = 0;
  std::int64_t power = 0;
};

[[noreturn]] void failNotANumber(std::string_view text) {
  fail(ErrorCode::invalid, "{} is not a number", cited(text));
}

bool takeSign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative || text.starts_with('+') ? 1 : 0);
  return negative;
}

int readExponent(std::string_view rest, std::string_view text, Exponent exponent) {
  if (rest.front() != 'e' && rest.front() != 'E') {
    failNotANumber(text);
  }
  rest.remove_prefix(1);
  const bool negative = takeSign(rest);
  std::uint16_t size = 0;
  const auto [end, error] = std::from_chars(rest.begin(), rest.end(), size);
  if (error != std::errc() || end != rest.end()) {
    failNotANumber(text);
  }
  if (exponent == Exponent::refused) {
    fail(ErrorCode::invalid,
         "{} is in scientific notation, which may have lost digits; write the number in full",
         cited(text));
  }
  return negative ? -size : size;
}

Scientific readScientific(std::string_view text, Exponent exponent) {
  constexpr int most_digits = 30;
  std::string_view rest = text;
  Scientific number{.negative = takeSign(rest)};
  bool any_digit = false;
  bool in_fraction = false;
  int zeros = 0;
  for (; !rest.empty(); rest.remove_prefix(1)) {
    const char letter = rest.front();
    if (letter == '.' && !in_fraction) {
      in_fraction = true;
      continue;
    }
    if (letter < '0' || letter > '9') {
      break;
    }
    any_digit = true;
    number.power -= in_fraction ? 1 : 0;
    if (letter == '0') {
      zeros += number.digits > 0 ? 1 : 0;
      continue;
    }
    number.digits += zeros + 1;
    if (number.digits > most_digits) {
      fail(ErrorCode::invalid, "{} has too many digits", cited(text));
    }
    for (; zeros > 0; --zeros) {
      number.significand *= 10;
    }
    number.significand = number.significand * 10 + (letter - '0');
  }
  if (!any_digit) {
    failNotANumber(text);
  }
  number.power += zeros + (rest.empty() ? 0 : readExponent(rest, text, exponent));
  return number.digits == 0 ? Scientific{} : number;
}

}  // namespace

std::int64_t parseScaled(std::string_view text, int decimals, Exponent exponent) {
  using Limits = std::numeric_limits<std::int64_t>;
  const Scientific number = readScientific(text, exponent);
  const std::int64_t power = number.power + decimals;
  if (power < 0 && decimals == 0) {
    fail(ErrorCode::invalid, "{} is not a whole number", cited(text));
  }
  if (power < 0) {
    fail(ErrorCode::invalid, "{} has more than {}, and money is never rounded", cited(text),
         counted(decimals, "decimal"));
  }
  if (number.digits + power <= Limits::digits10 + 1) {
    MoneySum value = number.negative ? -number.significand : number.significand;
    for (std::int64_t i = 0; i < power; ++i) {
      value *= 10;
    }
    if (value >= Limits::min() && value <= Limits::max()) {
      return static_cast<std::int64_t>(value);
    }
  }
  fail(ErrorCode::invalid, "{} is too large: it does not fit in 64 bits", cited(text));
}

std::string parseDecimal(std::string_view text, Exponent exponent) {
  constexpr int most_digits = std::numeric_limits<double>::digits10;
  constexpr int widest = 30;
  const Scientific number = readScientific(text, exponent);
  if (number.digits > most_digits || number.power > widest || number.power < -widest) {
    fail(ErrorCode::invalid, "{} has more than {} significant digits, or is out of range",
         cited(text), most_digits);
  }
  const MoneySum value = number.negative ? -number.significand : number.significand;
  if (number.power < 0) {
    return formatMoney(value, static_cast<int>(-number.power));
  }
  return formatMoney(value, 0).append(static_cast<std::size_t>(number.power), '0');
}

double parseReal(std::string_view text, Exponent exponent) {
  const std::string plain = parseDecimal(text, exponent);
  double number = 0;
  std::from_chars(plain.data(), plain.data() + plain.size(), number);
  return number;
}

}  // namespace daybook
