#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace daybook {

// An amount in minor units. How many decimals those are is a property of the site.
struct Money {
  std::int64_t minor = 0;

  auto operator<=>(const Money&) const = default;
};

// Wide enough that no sum of stored amounts overflows.
__extension__ using MoneySum = __int128;

// "2.550": always with all its decimals.
std::string formatMoney(MoneySum minor, int decimals);

}  // namespace daybook
