#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "engine/values/limits.h"

namespace daybook {

namespace limits {
inline constexpr std::size_t output_bytes = 64 * kibibyte;
inline constexpr std::size_t message_bytes = kibibyte;
inline constexpr std::size_t result_bytes = transaction_bytes;
}  // namespace limits

// Keeps one byte past the limit, by which a reader can tell that there was more.
inline void appendUpTo(std::size_t limit, std::string& kept, std::string_view bytes) {
  kept.append(bytes.substr(0, limit + 1 - std::min(kept.size(), limit + 1)));
}

}  // namespace daybook
