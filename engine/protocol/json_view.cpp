#include "engine/protocol/json_view.h"

#include <boost/json/parse.hpp>
#include <boost/json/value.hpp>

#include <algorithm>

#include "engine/values/error.h"
#include "engine/values/limits.h"
#include "engine/values/number.h"
#include "engine/values/text.h"

namespace daybook::protocol {
namespace {

template <class Found>
Found& expected(Found* found, std::string_view kind) {
  if (found == nullptr) {
    fail(ErrorCode::invalid, "expected {}", kind);
  }
  return *found;
}

// Boost.JSON's own serializer would write 19.99 as 1.999E1.
void appendJson(std::string& json, const boost::json::value& value) {
  const char* separator = "";
  switch (value.kind()) {
    case boost::json::kind::null:
      json += "null";
      break;
    case boost::json::kind::bool_:
      json += value.get_bool() ? "true" : "false";
      break;
    case boost::json::kind::int64:
      appendInteger(json, value.get_int64());
      break;
    case boost::json::kind::uint64:
      json += std::to_string(value.get_uint64());
      break;
    case boost::json::kind::double_:
      // The parser takes a number that is too large for infinity, which JSON cannot spell.
      json += fmt::format("{:.15g}", std::clamp(value.get_double(), -1e308, 1e308));
      break;
    case boost::json::kind::string:
      appendJsonString(json, value.get_string().subview());
      break;
    case boost::json::kind::array:
      json += '[';
      for (const auto& element : value.get_array()) {
        json += std::exchange(separator, ",");
        appendJson(json, element);
      }
      json += ']';
      break;
    case boost::json::kind::object:
      json += '{';
      for (const auto& member : value.get_object()) {
        json += std::exchange(separator, ",");
        appendJsonString(json, member.key());
        json += ':';
        appendJson(json, member.value());
      }
      json += '}';
      break;
  }
}

}  // namespace

bool JsonView::isNull() const {
  return value_->is_null();
}

bool JsonView::isString() const {
  return value_->is_string();
}

std::int64_t JsonView::integer() const {
  return isString() ? parseScaled(string(), 0) : expected(value_->if_int64(), "a whole number");
}

double JsonView::real() const {
  return value_->is_double() ? value_->get_double() : static_cast<double>(integer());
}

bool JsonView::boolean() const {
  if (isString() && (string() == "true" || string() == "false")) {
    return string() == "true";
  }
  return expected(value_->if_bool(), "true or false");
}

std::string_view JsonView::string() const {
  return expected(value_->if_string(), "a string").subview();
}

std::vector<JsonView> JsonView::elements() const {
  std::vector<JsonView> views;
  for (const auto& element : expected(value_->if_array(), "an array")) {
    views.emplace_back(element);
  }
  return views;
}

std::vector<std::pair<std::string_view, JsonView>> JsonView::members() const {
  std::vector<std::pair<std::string_view, JsonView>> views;
  for (const auto& member : expected(value_->if_object(), "an object")) {
    views.emplace_back(member.key(), JsonView(member.value()));
  }
  return views;
}

std::optional<JsonView> JsonView::find(std::string_view name) const {
  const auto* member = expected(value_->if_object(), "an object").if_contains(name);
  return member != nullptr ? std::optional(JsonView(*member)) : std::nullopt;
}

std::string JsonView::json() const {
  std::string text;
  appendJson(text, *value_);
  return text;
}

std::string JsonView::plain() const {
  if (isNull()) {
    return {};
  }
  return isString() ? std::string(string()) : json();
}

JsonDocument::JsonDocument(std::string_view text) {
  boost::json::parse_options options;
  options.max_depth = limits::json_depth;
  boost::json::error_code error;
  root_ = std::make_unique<boost::json::value>(boost::json::parse(text, error, {}, options));
  if (error == boost::json::error::too_deep) {
    fail(ErrorCode::too_large, "JSON may be nested {} deep at most", limits::json_depth);
  }
  if (error) {
    fail(ErrorCode::invalid, "not valid JSON: {}", error.message());
  }
}

JsonDocument::~JsonDocument() = default;

void JsonDocument::set(std::string_view name, std::string_view text) {
  expected(root_->if_object(), "an object")[name] = text;
}

}  // namespace daybook::protocol
