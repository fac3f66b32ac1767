#include "engine/definitions/plain_text.h"

#include "engine/values/error.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {

std::string plainText(std::string text, const std::string& path) {
  if (text.size() > limits::body_bytes) {
    fail(ErrorCode::too_large, "{} is larger than 64 MiB", path);
  }
  if (!isUtf8(text) || text.find('\0') != std::string::npos) {
    fail(ErrorCode::invalid, "{} is not UTF-8 text; save it as UTF-8", path);
  }
  constexpr std::string_view mark = "\xef\xbb\xbf";
  std::string plain;
  for (std::size_t at = text.starts_with(mark) ? mark.size() : 0; at < text.size(); ++at) {
    if (text[at] != '\r' || text[at + 1] != '\n') {
      plain += text[at] == '\r' ? '\n' : text[at];
    }
  }
  return plain;
}

}  // namespace daybook
