#include "engine/dispatch/event.h"

#include <simdjson.h>

#include <algorithm>

#include "engine/protocol/json_view.h"
#include "engine/values/error.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

namespace ondemand = simdjson::ondemand;

constexpr std::string_view before_id = R"({"id":")";
constexpr std::string_view before_data = R"(,"data":)";

bool isPlainName(std::string_view name) {
  return !name.empty() && (isLetter(name.front()) || name.front() == '_') &&
         std::ranges::all_of(name, [](char letter) {
           return isLetter(letter) || isDigit(letter) || letter == '_' || letter == '-' ||
                  letter == '.';
         });
}

// XML 1.0 has no spelling for most control characters, nor for U+FFFE and U+FFFF.
void appendXmlText(std::string& xml, std::string_view text) {
  constexpr std::string_view replacement = "\xEF\xBF\xBD";
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (std::string_view("<>&\"\t\n\r").find(letter) != std::string_view::npos) {
      xml += fmt::format("&#{:d};", letter);
    } else if (static_cast<unsigned char>(letter) < ' ') {
      xml += replacement;
    } else if (text.substr(at, 3) == "\xEF\xBF\xBE" || text.substr(at, 3) == "\xEF\xBF\xBF") {
      xml += replacement;
      at += 2;
    } else {
      xml += letter;
    }
  }
}

void appendElement(std::string& xml, std::string_view name, ondemand::value value) {
  const bool plain = isPlainName(name);
  const std::string_view tag = plain ? name : "member";
  xml.append("<").append(tag);
  if (!plain) {
    appendXmlText(xml.append(R"( name=")"), name);
    xml += '"';
  }
  const ondemand::json_type type = value.type();
  xml += type == ondemand::json_type::null ? R"( null="true">)" : ">";
  if (type == ondemand::json_type::object) {
    for (ondemand::field member : value.get_object()) {
      const std::string_view key = member.unescaped_key();
      appendElement(xml, key, member.value());
    }
  } else if (type == ondemand::json_type::array) {
    for (const ondemand::value element : value.get_array()) {
      appendElement(xml, "item", element);
    }
  } else if (type == ondemand::json_type::string) {
    appendXmlText(xml, value.get_string());
  } else if (type != ondemand::json_type::null) {
    xml += trimmed(value.raw_json_token());
  }
  xml.append("</").append(tag) += '>';
}

}  // namespace

Event Event::read(std::string_view json) {
  const protocol::JsonDocument document(json);
  const auto member = [&](std::string_view wanted) {
    const auto found = document.root().find(wanted);
    if (!found) {
      fail(ErrorCode::invalid, "it has no {}", wanted);
    }
    return *found;
  };
  Event event{member("id").plain(), member("name").plain(), member("site").plain(),
              member("time").plain(), member("date").plain()};
  if (!json.starts_with(before_id) || idOfEvent(json) != event.id || event.id.starts_with('-') ||
      json.find(before_data) == std::string_view::npos) {
    fail(ErrorCode::invalid, "it is not as Daybook writes events");
  }
  event.data = dataOfEvent(json);
  const protocol::JsonDocument data_is_last(event.data);
  event.generation = std::clamp<std::int64_t>(generationOfEvent(json), 0, 1'000'000);
  event.test = document.root().find("test").has_value();
  return event;
}

std::string Event::json() const {
  std::string text;
  text.reserve(data.size() + 200);
  appendJsonString(text.append(R"({"id":)"), id);
  appendJsonString(text.append(R"(,"name":)"), name);
  appendJsonString(text.append(R"(,"site":)"), site);
  appendJsonString(text.append(R"(,"time":)"), time);
  appendJsonString(text.append(R"(,"date":)"), date);
  if (generation > 0) {
    appendInteger(text.append(R"(,"generation":)"), generation);
  }
  text.append(test ? R"(,"test":true)" : "").append(before_data).append(data) += '}';
  return text;
}

std::string_view idOfEvent(std::string_view json) {
  json.remove_prefix(std::min(before_id.size(), json.size()));
  return json.substr(0, json.find('"'));
}

std::string_view dataOfEvent(std::string_view json) {
  const std::size_t at = json.find(before_data);
  if (at == std::string_view::npos) {
    return json;
  }
  json.remove_prefix(at + before_data.size());
  return json.substr(0, json.rfind('}'));
}

std::int64_t generationOfEvent(std::string_view json) {
  const protocol::JsonDocument head(fmt::format("{}}}", json.substr(0, json.find(before_data))));
  const auto generation = head.root().find("generation");
  return generation ? generation->integer() : 0;
}

std::string eventAsXml(std::string_view json) {
  const simdjson::padded_string padded(json);
  ondemand::parser parser;
  ondemand::document document = parser.iterate(padded);
  std::string xml;
  appendElement(xml, "event", document.get_value());
  return xml;
}

std::string checkedEventData(std::string_view json) {
  if (json.size() > limits::transaction_bytes) {
    fail(ErrorCode::too_large, "a signal's data may be 4 MiB at most");
  }
  if (trimmed(json).empty()) {
    return "{}";
  }
  const protocol::JsonDocument alone(json);
  // The event around it counts as a level.
  const protocol::JsonDocument within(fmt::format("[{}]", json));
  std::string compact(json.size() + simdjson::SIMDJSON_PADDING, '\0');
  std::size_t length = 0;
  if (simdjson::minify(json.data(), json.size(), compact.data(), length) != simdjson::SUCCESS) {
    fail(ErrorCode::invalid, "not valid JSON");
  }
  return compact.substr(0, length);
}

}  // namespace daybook
