#pragma once

#include <concepts>
#include <optional>

#include "engine/values/ids.h"
#include "engine/values/money.h"
#include "engine/values/names.h"
#include "engine/values/time.h"
#include "engine/values/value.h"

// How each type is stored: dates as ISO text, times and durations as milliseconds, and named
// enums by name.
namespace daybook {

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept NamedEnum = boost::describe::has_describe_enumerators<T>::value;

template <class T>
Value toValue(const T& value) {
  if constexpr (std::same_as<T, Value>) {
    return value;
  } else if constexpr (Optional<T>) {
    return value ? toValue(*value) : Value();
  } else if constexpr (NamedEnum<T>) {
    return Value::ofText(nameOf(value));
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    return Value::ofInteger(static_cast<std::int64_t>(value));
  } else if constexpr (std::same_as<T, Money>) {
    return Value::ofInteger(value.minor);
  } else if constexpr (std::same_as<T, Instant>) {
    return Value::ofInteger(value.time_since_epoch().count());
  } else if constexpr (std::same_as<T, Duration>) {
    return Value::ofInteger(value.count());
  } else if constexpr (std::same_as<T, Date>) {
    return Value::ofText(value.text());
  } else {
    return Value::ofText(value);
  }
}

// NULL gives zero or empty text, unless T is optional.
template <class T>
T fromValue(Value value) {
  if constexpr (std::same_as<T, Value>) {
    return value;
  } else if constexpr (Optional<T>) {
    return value.isNull() ? T() : T(fromValue<typename T::value_type>(value));
  } else if constexpr (NamedEnum<T>) {
    return named<T>(value.bytes()).value();
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    return static_cast<T>(value.integer());
  } else if constexpr (std::same_as<T, Money> || std::same_as<T, Duration>) {
    return T{value.integer()};
  } else if constexpr (std::same_as<T, Instant>) {
    return Instant(Duration(value.integer()));
  } else if constexpr (std::same_as<T, Date>) {
    return Date::parse(value.bytes());
  } else {
    return T(value.bytes());
  }
}

}  // namespace daybook
