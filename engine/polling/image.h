#pragma once

#include <map>
#include <optional>
#include <variant>

#include "engine/values/states.h"
#include "engine/values/value.h"

// Master records as they travel: by the names of their fields, so that two sites need not have the
// same columns.
namespace daybook::polling {

// A whole REAL is held as an integer, as it is in JSON, and a BLOB as hexadecimal text.
using Field = std::variant<std::monostate, std::int64_t, double, std::string>;
using Image = std::map<std::string, Field, std::less<>>;

Field fieldOf(Value value);
Value valueOf(const Field& field);
// For people: text without its quotes.
std::string textOf(const Field& field);
// "null" for no image.
std::string jsonOf(const std::optional<Image>& image);
std::optional<Image> parseImage(std::string_view json);

// The fields of `after` that `before` has with another value.
Image changedFields(const Image& before, const Image& after);

struct Change {
  ChangeKind kind() const;
  // Whichever image has the key.
  const Image& any() const { return after ? *after : *before; }

  std::string master;
  std::optional<Image> before;
  std::optional<Image> after;
};

std::string jsonOf(const std::vector<Change>& changes);
// An array of {"master", "before", "after"}, or one such object.
std::vector<Change> parseChanges(std::string_view json);

}  // namespace daybook::polling
