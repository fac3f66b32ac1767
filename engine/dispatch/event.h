#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// An event as text. Its data is never parsed and written again, so that every number stays exact.
namespace daybook {

struct Event {
  // Reads what json() wrote at another site. Throws if it is anything else.
  static Event read(std::string_view json);
  // One line of UTF-8.
  std::string json() const;

  std::string id;
  std::string name;
  std::string site;
  std::string time;
  std::string date;
  // How many events in a row led to this one.
  std::int64_t generation = 0;
  bool test = false;
  std::string_view data;
};

// These take what Event::json wrote.
std::string_view idOfEvent(std::string_view json);
std::string_view dataOfEvent(std::string_view json);
std::int64_t generationOfEvent(std::string_view json);
std::string eventAsXml(std::string_view json);

// A signal's data, checked and on one line. Nothing at all gives {}.
std::string checkedEventData(std::string_view json);

}  // namespace daybook
