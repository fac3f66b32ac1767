#pragma once

#include <bit>

namespace daybook::tables {

// The values of DecimalMark, or of DateOrder, that are still possible: one bit each.
using ConventionSet = unsigned;

inline constexpr ConventionSet any_mark = 0b11;
inline constexpr ConventionSet any_order = 0b111;

template <class Convention>
constexpr ConventionSet only(Convention convention) {
  return 1U << static_cast<unsigned>(convention);
}

template <class Convention>
constexpr Convention firstOf(ConventionSet set) {
  return static_cast<Convention>(std::countr_zero(set));
}

constexpr bool isSettled(ConventionSet set) {
  return std::has_single_bit(set);
}

}  // namespace daybook::tables
