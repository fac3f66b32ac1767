#pragma once

#include <cstdint>

namespace daybook {

// Given at acceptance, to transactions and to every other kind of queued item. Ids rise, may have
// gaps, and say nothing of the order of posting.
enum class ItemId : std::int64_t {};

// A place in the log, which is in the order of posting.
enum class LogPosition : std::int64_t {};

constexpr std::int64_t number(ItemId id) {
  return static_cast<std::int64_t>(id);
}
constexpr std::int64_t number(LogPosition position) {
  return static_cast<std::int64_t>(position);
}

}  // namespace daybook
