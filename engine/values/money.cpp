#include "engine/values/money.h"

#include <fmt/format.h>

namespace daybook {

std::string formatMoney(MoneySum minor, int decimals) {
  std::string text = fmt::to_string(minor < 0 ? -minor : minor);
  const auto places = static_cast<std::size_t>(decimals);
  if (text.size() <= places) {
    text.insert(0, places + 1 - text.size(), '0');
  }
  if (places > 0) {
    text.insert(text.size() - places, 1, '.');
  }
  if (minor < 0) {
    text.insert(0, 1, '-');
  }
  return text;
}

}  // namespace daybook
