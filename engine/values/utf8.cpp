#include "engine/values/utf8.h"

#include <QString>

#include <algorithm>

#include "engine/values/text.h"

namespace daybook {

std::string asUtf8(std::string_view bytes) {
  return isUtf8(bytes) ? std::string(bytes) : QString::fromUtf8(bytes).toStdString();
}

std::string_view startOf(std::string_view text, std::size_t most) {
  std::size_t end = std::min(text.size(), most);
  while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80) {
    --end;
  }
  return text.substr(0, end);
}

std::string_view withoutByteOrderMark(std::string_view text) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

}  // namespace daybook
