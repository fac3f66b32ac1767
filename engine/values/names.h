#pragma once

#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>

#include <optional>
#include <string>
#include <string_view>

// The names under which described enums and members appear in JSON, TOML and the store.
namespace daybook {

// `operator_` and `class_` dodge C++ keywords; outside C++ they have no underscore.
constexpr std::string_view publicName(std::string_view identifier) {
  return identifier.ends_with('_') ? identifier.substr(0, identifier.size() - 1) : identifier;
}

template <class Enum, class Visit>
void forEachNamed(const Visit& visit) {
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
      [&](auto entry) { visit(entry.value, publicName(entry.name)); });
}

template <class Enum>
std::string_view nameOf(Enum wanted) {
  std::string_view found;
  forEachNamed<Enum>([&](Enum value, std::string_view name) {
    if (value == wanted) {
      found = name;
    }
  });
  return found;
}

template <class Enum>
std::optional<Enum> named(std::string_view wanted) {
  std::optional<Enum> found;
  forEachNamed<Enum>([&](Enum value, std::string_view name) {
    if (name == wanted) {
      found = value;
    }
  });
  return found;
}

// "unordered, keyed, ordered", for messages.
template <class Enum>
std::string allNames() {
  std::string list;
  forEachNamed<Enum>(
      [&](Enum, std::string_view name) { list.append(list.empty() ? "" : ", ").append(name); });
  return list;
}

}  // namespace daybook
