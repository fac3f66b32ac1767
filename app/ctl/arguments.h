#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/ctl/command.h"
#include "engine/values/error.h"

namespace daybook::ctl {

// What was given for a command's parameters, by their declared names: "FILE", "--type". A value of
// the wrong form is a usage error that names the parameter.
class Arguments {
 public:
  void set(const std::string& name, std::vector<std::string> values);

  bool has(const std::string& name) const { return !given_.at(name).empty(); }
  // Refuses a line that has more than one of these.
  void allowOneOf(const std::vector<std::string>& names) const;
  // Refuses a line that has any of `options` without `name`.
  void allowOnlyWith(const std::string& name, const Parameters& options) const;
  std::vector<std::string> all(const std::string& name) const;
  std::optional<std::string> optional(const std::string& name) const;
  // Empty if it was left out.
  std::string text(const std::string& name) const { return optional(name).value_or(""); }
  // Unlike text, a path may be any bytes.
  std::filesystem::path path(const std::string& name) const { return given_.at(name).at(0); }
  std::vector<std::int64_t> integers(const std::string& name) const;
  std::optional<std::int64_t> integer(const std::string& name) const;
  // Each FIELD=VALUE.
  std::vector<std::pair<std::string, std::string>> assignments(const std::string& name) const;

  // The value through a function that throws an Error, such as Date::parse.
  template <class Parse>
  auto parsed(const std::string& name, const Parse& parse) const {
    const std::optional<std::string> value = optional(name);
    return value ? std::optional(parseOne(name, *value, parse)) : std::nullopt;
  }

 private:
  template <class Parse>
  static auto parseOne(const std::string& name, const std::string& value, const Parse& parse) {
    try {
      return parse(value);
    } catch (const Error& error) {
      fail(ErrorCode::usage, "{}: {}", name, error.what());
    }
  }

  std::map<std::string, std::vector<std::string>> given_;
};

}  // namespace daybook::ctl
