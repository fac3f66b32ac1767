#include "engine/protocol/amounts.h"

#include <algorithm>

#include "engine/values/money.h"

namespace daybook::protocol {
namespace {

MoneySum minorUnits(std::string_view amount) {
  MoneySum minor = 0;
  for (const char letter : amount) {
    if (letter >= '0' && letter <= '9') {
      minor = minor * 10 + (letter - '0');
    }
  }
  return amount.starts_with('-') ? -minor : minor;
}

}  // namespace

std::string_view fractionOf(std::string_view amount) {
  const std::size_t point = amount.find('.');
  return point == std::string_view::npos ? std::string_view() : amount.substr(point + 1);
}

Amount sum(const Amount& one, const Amount& other) {
  const std::size_t decimals = std::max(fractionOf(one.text).size(), fractionOf(other.text).size());
  return {formatMoney(minorUnits(one.text) + minorUnits(other.text), static_cast<int>(decimals))};
}

}  // namespace daybook::protocol
