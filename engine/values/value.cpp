#include "engine/values/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {

void appendJson(std::string& json, Value value) {
  switch (value.kind()) {
    case Value::Kind::null:
      json += "null";
      break;
    case Value::Kind::integer:
      appendInteger(json, value.integer());
      break;
    case Value::Kind::real:
      // JSON has no infinity, and most parsers refuse a number that would overflow to one.
      json += fmt::format(
          "{}", std::isinf(value.real()) ? std::copysign(1e308, value.real()) : value.real());
      break;
    case Value::Kind::text:
      appendJsonString(json, value.bytes());
      break;
    case Value::Kind::blob:
      appendJsonString(json, hexadecimal(value.bytes()));
      break;
  }
}

std::string_view Arena::keep(std::string_view text) {
  if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < text.size()) {
    const std::size_t usual = std::clamp(size_, limits::kibibyte, 64 * limits::kibibyte);
    blocks_.emplace_back().reserve(std::max(usual, text.size()));
  }
  std::vector<char>& block = blocks_.back();
  const std::size_t start = block.size();
  block.insert(block.end(), text.begin(), text.end());
  size_ += text.size();
  return {block.data() + start, text.size()};
}

Value Arena::keep(Value value) {
  if (!value.hasBytes()) {
    return value;
  }
  const std::string_view copy = keep(value.bytes());
  return value.kind() == Value::Kind::text ? Value::ofText(copy) : Value::ofBlob(copy);
}

void Arena::clear() {
  if (!blocks_.empty()) {
    blocks_.resize(1);
    blocks_.front().clear();
  }
  size_ = 0;
}

}  // namespace daybook
