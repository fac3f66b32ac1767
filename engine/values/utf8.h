#pragma once

#include <string>
#include <string_view>

namespace daybook {

// With U+FFFD for each byte that is not UTF-8.
std::string asUtf8(std::string_view bytes);
// Up to `most` bytes from its start, and no part of a character.
std::string_view startOf(std::string_view text, std::size_t most);
std::string_view withoutByteOrderMark(std::string_view text);

}  // namespace daybook
