#pragma once

#include <algorithm>
#include <any>
#include <typeindex>

#include "engine/definitions/section.h"
#include "engine/values/states.h"
#include "engine/values/text.h"
#include "engine/values/time_zone.h"

// A `place` is the file, line and key at which something was defined, for errors.
namespace daybook {

struct SiteDefinition {
  std::string id;
  std::string name;
  TimeZone time_zone;
  std::string currency;
  int money_decimals = 2;
  std::optional<Date> first_day;
  std::vector<SourceFile> schema;
  std::string place;
};

struct MasterDefinition {
  std::string name;
  std::vector<std::string> money;
  std::string place;
};

struct QueueDefinition {
  std::string name;
  bool autostart = true;
  Order order = Order::unordered;
  int workers = 1;
  std::string place;
};

struct FieldDefinition {
  std::string name;
  FieldKind kind = FieldKind::text;
  bool optional = false;
};

struct TypeDefinition {
  std::string name;
  std::string queue;
  std::string program;
  // SQL; empty for none.
  std::string amount;
  // An index into the fields.
  std::optional<std::size_t> order_key;
  std::vector<FieldDefinition> fields;
  std::string place;
};

// Null if there is none.
template <class Named>
const Named* findNamed(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found == all.end() ? nullptr : &*found;
}

// These three are for messages. namesOf gives "a, b, c" or "none".
template <class Named>
std::vector<std::string> nameList(const std::vector<Named>& all) {
  std::vector<std::string> names(all.size());
  std::ranges::transform(all, names.begin(), &Named::name);
  return names;
}

template <class Named>
std::string namesOf(const std::vector<Named>& all) {
  return all.empty() ? "none" : joined(nameList(all));
}

template <class Named>
std::string choicesOf(const std::vector<Named>& all) {
  return choices(nameList(all));
}

// One checked version of site.toml and its files. Once read it never changes, so threads share it.
struct Definitions {
  // What a feature read from its own sections; a default one before the first apply.
  template <class Part>
  const Part& part() const {
    static const Part none{};
    const auto found = parts.find(typeid(Part));
    return found == parts.end() ? none : std::any_cast<const Part&>(found->second);
  }
  template <class Part>
  void setPart(Part value) {
    parts[typeid(Part)] = std::move(value);
  }

  // 0 until the site has been applied.
  std::int64_t version = 0;
  SiteDefinition site;
  std::vector<MasterDefinition> masters;
  std::vector<QueueDefinition> queues;
  std::vector<TypeDefinition> types;
  std::vector<ProgramDefinition> programs;
  std::map<std::type_index, std::any> parts;

  std::map<std::string, std::string> files;
  std::map<std::string, std::string> outline;
};

// Reads a feature's own sections from the root, after those above. It runs on any thread, and at
// each start too, so it looks at nothing but its arguments.
using SectionReader = std::function<void(const Section& root, Definitions& definitions)>;

// Throws every problem found.
Definitions readDefinitions(const ReadFile& read, const std::vector<SectionReader>& features);

// Reads `key`, which must name one of `all`; `what` is "program", "queue" and so on.
template <class Named>
std::string reference(const Section& section, std::string_view key, const std::vector<Named>& all,
                      std::string_view what) {
  std::string name = section.requiredText(key);
  if (!name.empty() && findNamed(all, name) == nullptr) {
    section.problem(key, fmt::format("there is no [{}.{}]; defined: {}", what, name, namesOf(all)));
  }
  return name;
}

}  // namespace daybook
