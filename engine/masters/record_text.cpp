#include "engine/masters/record_text.h"

#include <array>
#include <charconv>

#include "engine/scripts/changes.h"
#include "engine/values/number.h"
#include "engine/values/text.h"

namespace daybook {

const Master& masterNamed(const std::vector<Master>& masters, std::string_view name) {
  const auto found = std::ranges::find_if(
      masters, [&](const Master& master) { return equalIgnoringCase(master.name, name); });
  if (found == masters.end()) {
    fail(ErrorCode::not_found, "there is no master file {}; {}", cited(name), choicesOf(masters));
  }
  return *found;
}

std::size_t widthOf(const Master& master) {
  return std::max(master.columns.size(), master.key.front() + 1);
}

const FieldDefinition& fieldAt(const Master& master, std::size_t index) {
  static const FieldDefinition rowid{"rowid", FieldKind::integer};
  return index < master.columns.size() ? master.columns[index] : rowid;
}

std::size_t fieldNamed(const Master& master, std::string_view name) {
  for (std::size_t index = 0; index < widthOf(master); ++index) {
    if (equalIgnoringCase(fieldAt(master, index).name, name)) {
      return index;
    }
  }
  fail(ErrorCode::invalid, "{} is not a field of {}; it has {}", cited(name), master.name,
       namesOf(master.columns));
}

bool isKeyField(const Master& master, std::size_t index) {
  return std::ranges::count(master.key, index) > 0;
}

std::string fieldList(const Master& master) {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < widthOf(master); ++index) {
    names.push_back(quotedName(fieldAt(master, index).name));
  }
  return joined(names);
}

std::string keyList(const Master& master) {
  std::vector<std::string> names;
  names.reserve(master.key.size());
  for (const std::size_t index : master.key) {
    names.push_back(quotedName(fieldAt(master, index).name));
  }
  return joined(names);
}

Value parseField(const FieldDefinition& field, std::string_view text, int money_decimals) {
  try {
    if (text.empty()) {
      return {};
    }
    if (field.kind == FieldKind::integer || field.kind == FieldKind::money) {
      return Value::ofInteger(
          parseScaled(text, field.kind == FieldKind::money ? money_decimals : 0));
    }
    if (field.kind == FieldKind::decimal) {
      return Value::ofReal(parseReal(text));
    }
    if (text.find('\0') != std::string_view::npos) {
      fail(ErrorCode::invalid, "text cannot have a NUL character");
    }
    return Value::ofText(text);
  } catch (const Error& error) {
    throw error.at(field.name);
  }
}

std::string plainText(const FieldDefinition& field, Value value, int money_decimals) {
  switch (value.kind()) {
    case Value::Kind::integer:
      return field.kind == FieldKind::money ? formatMoney(value.integer(), money_decimals)
                                            : std::to_string(value.integer());
    case Value::Kind::real: {
      // The longest double has 309 digits before its point, or 324 after it.
      std::array<char, 350> digits{};
      return {
          digits.data(),
          std::to_chars(digits.begin(), digits.end(), value.real(), std::chars_format::fixed).ptr};
    }
    case Value::Kind::blob:
      return hexadecimal(value.bytes());
    case Value::Kind::text:
    case Value::Kind::null:
      break;
  }
  return isUtf8(value.bytes()) ? std::string(value.bytes()) : printable(value.bytes());
}

std::string keyJson(const Master& master, std::span<const Value> record) {
  std::string json;
  RecordChange{master, {}, record}.appendKey(json);
  return json;
}

}  // namespace daybook
