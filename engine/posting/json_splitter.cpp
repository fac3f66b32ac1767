#include "engine/posting/json_splitter.h"

#include "engine/values/error.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

// The index of the closing quote, or at least the size if there is none.
std::size_t endOfString(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '\n') {
      fail(ErrorCode::invalid, "not valid JSON: a string is not closed on its line");
    }
  }
  return at;
}

}  // namespace

bool JsonSplitter::passPunctuation(char letter) {
  const bool wants_element = place_ != Place::after_element;
  if (letter == '{' && wants_element) {
    return false;
  }
  if (letter == '[' && place_ == Place::outside) {
    place_ = Place::array_start;
    seen_any_ = true;
  } else if (letter == ']' && (place_ == Place::array_start || !wants_element)) {
    place_ = Place::outside;
  } else if (letter == ',' && !wants_element) {
    place_ = Place::after_comma;
  } else if (letter == '\n') {
    ++line_;
  } else if (letter != ' ' && letter != '\t' && letter != '\r') {
    fail(ErrorCode::invalid, "not valid JSON: expected {}, not {}",
         wants_element ? "a transaction in { }" : "a comma or ]", cited({&letter, 1}));
  }
  return true;
}

std::size_t JsonSplitter::measure(std::string_view text) {
  const std::string_view allowed = text.substr(0, limits::transaction_bytes);
  std::size_t depth = 0;
  line_breaks_ = 0;
  for (std::size_t at = 0; at < allowed.size(); ++at) {
    const char letter = allowed[at];
    if (letter == '"') {
      at = endOfString(allowed, at);
    } else if ((letter == '{' || letter == '[') && ++depth > limits::json_depth) {
      fail(ErrorCode::too_large, "JSON may be nested {} deep at most", limits::json_depth);
    } else if ((letter == '}' || letter == ']') && --depth == 0) {
      return at + 1;
    } else if (letter == '\n') {
      ++line_breaks_;
    }
  }
  if (allowed.size() < text.size()) {
    fail(ErrorCode::too_large, "a transaction may be 4 MiB at most");
  }
  return 0;
}

void JsonSplitter::feed(std::string part, bool is_last, const Each& each) {
  rest_ = rest_.empty() ? std::move(part) : std::move(rest_) + part;
  const std::size_t size = rest_.size();
  rest_.append(json_padding, ' ');
  std::string_view text(rest_.data(), size);
  if (constexpr std::string_view mark = "\xef\xbb\xbf"; !seen_any_ && text.starts_with(mark)) {
    text.remove_prefix(mark.size());
  }
  const auto placed = [this](const auto& step) {
    try {
      return step();
    } catch (const Error& error) {
      throw error.at(fmt::format("line {}", line_));
    }
  };
  while (!text.empty()) {
    if (placed([&] { return passPunctuation(text.front()); })) {
      text.remove_prefix(1);
      continue;
    }
    const std::size_t length = placed([&] { return measure(text); });
    if (length == 0) {
      break;
    }
    seen_any_ = true;
    place_ = place_ == Place::outside ? place_ : Place::after_element;
    each(text.substr(0, length), line_);
    line_ += line_breaks_;
    text.remove_prefix(length);
  }
  rest_ = std::string(text);
  if (is_last && (!rest_.empty() || place_ != Place::outside)) {
    fail(ErrorCode::invalid, "line {}: not valid JSON: it ends before {} is closed", line_,
         rest_.empty() ? "the array" : "this transaction");
  }
  if (is_last && !seen_any_) {
    fail(ErrorCode::invalid, "it is empty; expected a transaction, an array or JSON Lines");
  }
}

}  // namespace daybook
