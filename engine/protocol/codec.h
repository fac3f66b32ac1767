#pragma once

#include <boost/describe/members.hpp>

#include <concepts>
#include <utility>

#include "engine/protocol/json_view.h"
#include "engine/protocol/scalars.h"
#include "engine/values/error.h"
#include "engine/values/text.h"

// The one walker that turns described structs into JSON and back.
namespace daybook::protocol {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;
template <class T>
inline constexpr bool is_vector = false;
template <class T>
inline constexpr bool is_vector<std::vector<T>> = true;

template <class T>
concept Identifier = std::same_as<T, ItemId> || std::same_as<T, LogPosition>;

// Calls visit(name, member) for each described member.
template <class Struct, class Visit>
void forEachMember(Struct& object, const Visit& visit) {
  using Members = boost::describe::describe_members<
      std::remove_const_t<Struct>, boost::describe::mod_public | boost::describe::mod_inherited>;
  boost::mp11::mp_for_each<Members>(
      [&](auto member) { visit(publicName(member.name), object.*member.pointer); });
}

template <class T>
void writeJson(std::string& json, const T& value);

template <class T>
void writeElements(std::string& json, const std::vector<T>& elements) {
  const char* separator = "";
  json += '[';
  for (const T& element : elements) {
    json += std::exchange(separator, ",");
    writeJson(json, element);
  }
  json += ']';
}

template <class T>
void writeMembers(std::string& json, const T& object) {
  const char* separator = "";
  json += '{';
  forEachMember(object, [&](std::string_view name, const auto& member) {
    json.append(std::exchange(separator, ",")).append("\"").append(name).append("\":");
    writeJson(json, member);
  });
  json += '}';
}

template <class T>
void writeJson(std::string& json, const T& value) {
  if constexpr (std::same_as<T, bool>) {
    json += value ? "true" : "false";
  } else if constexpr (std::integral<T> || Identifier<T>) {
    appendInteger(json, static_cast<std::int64_t>(value));
  } else if constexpr (std::floating_point<T>) {
    json += fmt::format("{}", value);
  } else if constexpr (std::is_enum_v<T>) {
    appendJsonString(json, nameOf(value));
  } else if constexpr (std::same_as<T, std::string>) {
    appendJsonString(json, value);
  } else if constexpr (std::same_as<T, Amount>) {
    appendJsonString(json, value.text);
  } else if constexpr (std::same_as<T, RawJson>) {
    json += value.text;
  } else if constexpr (std::same_as<T, Date>) {
    appendJsonString(json, value.text());
  } else if constexpr (std::same_as<T, Instant>) {
    appendJsonString(json, formatInstant(value));
  } else if constexpr (std::same_as<T, Duration>) {
    appendInteger(json, value.count());
  } else if constexpr (is_optional<T>) {
    value ? writeJson(json, *value) : writeJson(json, RawJson{});
  } else if constexpr (is_vector<T>) {
    writeElements(json, value);
  } else {
    writeMembers(json, value);
  }
}

// A misspelt member of a request must not pass unnoticed, whereas a response may gain members.
enum class Unknown { refused, ignored };

template <class T>
void readJson(JsonView json, T& value, Unknown unknown);

template <class T>
void readMembers(JsonView json, T& object, Unknown unknown) {
  for (const auto& given : json.members()) {
    bool known = false;
    forEachMember(object, [&](std::string_view name, auto& member) {
      if (name != given.first) {
        return;
      }
      known = true;
      try {
        readJson(given.second, member, unknown);
      } catch (const Error& error) {
        throw error.at(name);
      }
    });
    if (!known && unknown == Unknown::refused) {
      fail(ErrorCode::invalid, "{} is not a parameter of this request", cited(given.first));
    }
  }
}

template <class Enum>
Enum parseNamed(std::string_view name) {
  const auto value = named<Enum>(name);
  if (!value) {
    fail(ErrorCode::invalid, "{} is not one of {}", cited(name), allNames<Enum>());
  }
  return *value;
}

template <class T>
void readJson(JsonView json, T& value, Unknown unknown) {
  if constexpr (std::same_as<T, bool>) {
    value = json.boolean();
  } else if constexpr (std::same_as<T, std::int64_t> || Identifier<T> ||
                       std::same_as<T, Duration>) {
    value = T{json.integer()};
  } else if constexpr (std::floating_point<T>) {
    value = json.real();
  } else if constexpr (std::is_enum_v<T>) {
    value = parseNamed<T>(json.string());
  } else if constexpr (std::same_as<T, std::string>) {
    value = json.string();
  } else if constexpr (std::same_as<T, Amount>) {
    value.text = json.string();
  } else if constexpr (std::same_as<T, RawJson>) {
    value.text = json.json();
  } else if constexpr (std::same_as<T, Date>) {
    value = Date::parse(json.string());
  } else if constexpr (std::same_as<T, Instant>) {
    value = DateTime::parse(json.string()).instant();
  } else if constexpr (is_optional<T>) {
    json.isNull() ? value.reset() : readJson(json, value.emplace(), unknown);
  } else if constexpr (is_vector<T>) {
    for (const JsonView element : json.elements()) {
      readJson(element, value.emplace_back(), unknown);
    }
  } else {
    readMembers(json, value, unknown);
  }
}

template <class T>
std::string toJson(const T& value) {
  std::string json;
  writeJson(json, value);
  return json;
}

template <class T>
T fromJson(std::string_view json) {
  T value{};
  readJson(JsonDocument(json).root(), value, Unknown::ignored);
  return value;
}

}  // namespace daybook::protocol
