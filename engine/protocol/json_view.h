#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace boost::json {
class value;
}

namespace daybook::protocol {

// A value within a JsonDocument. It keeps Boost.JSON's headers out of every file that names an
// operation. An accessor of the wrong kind throws an Error.
class JsonView {
 public:
  explicit JsonView(const boost::json::value& value) : value_(&value) {}

  bool isNull() const;
  bool isString() const;
  // Numbers and booleans may also be spelled as strings, as they are in a URL.
  std::int64_t integer() const;
  double real() const;
  bool boolean() const;
  std::string_view string() const;
  std::vector<JsonView> elements() const;
  std::vector<std::pair<std::string_view, JsonView>> members() const;
  std::optional<JsonView> find(std::string_view name) const;

  std::string json() const;
  // For showing: a string without its quotes, nothing for null, and anything else as JSON.
  std::string plain() const;

 private:
  const boost::json::value* value_;
};

class JsonDocument {
 public:
  explicit JsonDocument(std::string_view text);
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;
  ~JsonDocument();

  JsonView root() const { return JsonView(*root_); }
  // Sets a member of the root, which must be an object.
  void set(std::string_view name, std::string_view text);

 private:
  std::unique_ptr<boost::json::value> root_;
};

}  // namespace daybook::protocol
