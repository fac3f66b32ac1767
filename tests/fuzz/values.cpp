// Numbers, dates and durations: what is accepted reads back as itself. The first byte picks which.
#include "engine/values/money.h"
#include "engine/values/number.h"
#include "engine/values/time.h"
#include "tests/fuzz/fuzz.h"

void daybook::fuzz::tryInput(std::string_view input) {
  if (input.empty()) {
    return;
  }
  const int choice = static_cast<unsigned char>(input.front());
  const std::string_view text = input.substr(1);
  if (choice % 4 == 0) {
    const int decimals = choice / 4 % 10;
    const std::int64_t minor = parseScaled(text, decimals, Exponent::allowed);
    require(surely([&] { return parseScaled(formatMoney(minor, decimals), decimals); }) == minor,
            "money reads back");
  } else if (choice % 4 == 1) {
    const std::string plain = parseDecimal(text, Exponent::allowed);
    require(surely([&] { return parseDecimal(plain); }) == plain, "a decimal reads back");
  } else if (choice % 4 == 2) {
    const DateTime time = DateTime::parse(text);
    require(surely([&] { return DateTime::parse(time.text()).instant(); }) == time.instant(),
            "a time reads back");
  } else {
    require(parseDuration(text) >= Duration(), "a duration is not negative");
  }
}
