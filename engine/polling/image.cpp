#include "engine/polling/image.h"

#include <simdjson.h>

#include <cmath>

#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook::polling {
namespace {

namespace dom = simdjson::dom;

// Unlike the operations' parser, this one gives back every double exactly.
template <class Read>
auto readParsed(std::string_view json, const Read& read) {
  thread_local dom::parser parser;
  try {
    return read(parser.parse(json.data(), json.size()).value());
  } catch (const simdjson::simdjson_error& error) {
    fail(ErrorCode::invalid, "a record cannot be read: {}", error.what());
  }
}

Field fieldOfJson(dom::element value) {
  if (value.is_null()) {
    return {};
  }
  if (value.is_string()) {
    return std::string(value.get_string().value());
  }
  return value.is_int64() ? Field(value.get_int64().value())
                          : fieldOf(Value::ofReal(value.get_double().value()));
}

std::optional<Image> imageOfJson(dom::element json) {
  if (json.is_null()) {
    return std::nullopt;
  }
  Image image;
  const dom::object members = json.get_object().value();
  for (const dom::key_value_pair member : members) {
    image.emplace(member.key, fieldOfJson(member.value));
  }
  return image;
}

Change changeOfJson(dom::element json) {
  std::string_view master;
  Change change{std::string(json["master"].get(master) == simdjson::SUCCESS ? master : ""),
                imageOfJson(json["before"].value()), imageOfJson(json["after"].value())};
  if (!change.before && !change.after) {
    fail(ErrorCode::invalid, "a change has no record");
  }
  return change;
}

}  // namespace

Field fieldOf(Value value) {
  switch (value.kind()) {
    case Value::Kind::integer:
      return value.integer();
    case Value::Kind::real:
      return std::abs(value.real()) < 0x1p63 && std::trunc(value.real()) == value.real()
                 ? Field(static_cast<std::int64_t>(value.real()))
                 : Field(value.real());
    case Value::Kind::text:
      return std::string(value.bytes());
    case Value::Kind::blob:
      return hexadecimal(value.bytes());
    case Value::Kind::null:
      break;
  }
  return {};
}

Value valueOf(const Field& field) {
  if (const auto* text = std::get_if<std::string>(&field)) {
    return Value::ofText(*text);
  }
  if (const auto* real = std::get_if<double>(&field)) {
    return Value::ofReal(*real);
  }
  const auto* integer = std::get_if<std::int64_t>(&field);
  return integer != nullptr ? Value::ofInteger(*integer) : Value();
}

std::string textOf(const Field& field) {
  if (const auto* text = std::get_if<std::string>(&field)) {
    return *text;
  }
  std::string json;
  appendJson(json, valueOf(field));
  return json;
}

std::string jsonOf(const std::optional<Image>& image) {
  if (!image) {
    return "null";
  }
  std::string json = "{";
  for (const auto& [name, field] : *image) {
    appendJsonString(json.append(json.size() > 1 ? "," : ""), name);
    appendJson(json += ':', valueOf(field));
  }
  return json + '}';
}

std::optional<Image> parseImage(std::string_view json) {
  return readParsed(json, imageOfJson);
}

Image changedFields(const Image& before, const Image& after) {
  Image changed;
  for (const auto& [name, field] : after) {
    if (const auto old = before.find(name); old != before.end() && old->second != field) {
      changed.emplace(name, field);
    }
  }
  return changed;
}

ChangeKind Change::kind() const {
  if (!before) {
    return ChangeKind::add;
  }
  return after ? ChangeKind::alter : ChangeKind::delete_;
}

std::string jsonOf(const std::vector<Change>& changes) {
  std::string json = "[";
  for (const Change& change : changes) {
    appendJsonString(json.append(json.size() > 1 ? "," : "").append(R"({"master":)"),
                     change.master);
    json += R"(,"before":)" + jsonOf(change.before) + R"(,"after":)" + jsonOf(change.after) + '}';
  }
  return json + ']';
}

std::vector<Change> parseChanges(std::string_view json) {
  return readParsed(json, [](dom::element root) {
    if (root.is_object()) {
      return std::vector{changeOfJson(root)};
    }
    std::vector<Change> changes;
    const dom::array all = root.get_array().value();
    for (const dom::element each : all) {
      changes.push_back(changeOfJson(each));
    }
    return changes;
  });
}

}  // namespace daybook::polling
