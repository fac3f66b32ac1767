#include "app/ctl/arguments.h"

#include "engine/values/number.h"
#include "engine/values/text.h"

namespace daybook::ctl {

void Arguments::set(const std::string& name, std::vector<std::string> values) {
  given_[name] = std::move(values);
}

void Arguments::allowOneOf(const std::vector<std::string>& names) const {
  std::vector<std::string> given = names;
  std::erase_if(given, [&](const std::string& name) { return !has(name); });
  if (given.size() > 1) {
    fail(ErrorCode::usage, "{} cannot be used together", joined(given, " and "));
  }
}

void Arguments::allowOnlyWith(const std::string& name, const Parameters& options) const {
  for (const Parameter& option : options) {
    if (has(option.name()) && !has(name)) {
      fail(ErrorCode::usage, "{} goes with {}", option.name(), name);
    }
  }
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  for (const std::string& value : given_.at(name)) {
    if (!isUtf8(value)) {
      fail(ErrorCode::usage, "{}: {} is not UTF-8", name, cited(value));
    }
  }
  return given_.at(name);
}

std::optional<std::string> Arguments::optional(const std::string& name) const {
  return has(name) ? std::optional(all(name).front()) : std::nullopt;
}

std::vector<std::int64_t> Arguments::integers(const std::string& name) const {
  std::vector<std::int64_t> numbers;
  for (const std::string& value : all(name)) {
    numbers.push_back(
        parseOne(name, value, [](std::string_view digits) { return parseScaled(digits, 0); }));
  }
  return numbers;
}

std::optional<std::int64_t> Arguments::integer(const std::string& name) const {
  return has(name) ? std::optional(integers(name).front()) : std::nullopt;
}

std::vector<std::pair<std::string, std::string>> Arguments::assignments(
    const std::string& name) const {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& given : all(name)) {
    const std::size_t sign = given.find('=');
    if (sign == 0 || sign == std::string::npos) {
      fail(ErrorCode::usage, "{} is not of the form FIELD=VALUE", cited(given));
    }
    pairs.emplace_back(given.substr(0, sign), given.substr(sign + 1));
  }
  return pairs;
}

}  // namespace daybook::ctl
