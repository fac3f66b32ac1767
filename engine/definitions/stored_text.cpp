#include "engine/definitions/stored_text.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>

#include "engine/values/error.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"
#include "engine/values/utf8.h"

namespace daybook {

std::string storedText(std::string_view text, const std::string& path) {
  if (text.size() > limits::body_bytes) {
    fail(ErrorCode::too_large, "{} is larger than 64 MiB", path);
  }
  if (!isUtf8(text) || text.find('\0') != std::string::npos) {
    fail(ErrorCode::invalid, "{} is not UTF-8 text; save it as UTF-8", path);
  }
  std::string stored =
      boost::algorithm::replace_all_copy(std::string(withoutByteOrderMark(text)), "\r\n", "\n");
  std::ranges::replace(stored, '\r', '\n');
  return stored;
}

}  // namespace daybook
