#include "engine/posting/value_search.h"

#include <QString>

#include <algorithm>

#include "engine/values/text.h"

namespace daybook {

ValueSearch::ValueSearch(std::string_view wanted)
    : ascii_(std::ranges::all_of(wanted, [](char letter) { return (letter & 0x80) == 0; })),
      plain_(fold(trimmed(wanted))) {
  appendJsonString(escaped_, plain_);
  escaped_ = escaped_.substr(1, escaped_.size() - 2);
}

std::string ValueSearch::fold(std::string_view text) const {
  return ascii_ ? lowerCase(text) : QString::fromUtf8(text).toCaseFolded().toStdString();
}

bool ValueSearch::finds(std::string_view key, std::string_view data) const {
  if (plain_.empty() || fold(key).find(plain_) != std::string::npos) {
    return true;
  }
  const std::string folded = fold(data);
  if (folded.find(escaped_) == std::string::npos) {
    return false;
  }
  // A name has no colon in it, so the next colon is the one before a value.
  const std::string_view json = folded;
  for (std::size_t start = 0; (start = json.find(':', start)) < json.size() - 1;) {
    const bool quoted = json[++start] == '"';
    std::size_t end = quoted ? ++start : json.find_first_of(",}", start);
    while (quoted && end < json.size() && json[end] != '"') {
      end += json[end] == '\\' ? 2U : 1U;
    }
    const std::string_view value = json.substr(start, end - start);
    if ((quoted || value != "null") && value.find(escaped_) != std::string_view::npos) {
      return true;
    }
    start = end;
  }
  return false;
}

}  // namespace daybook
