#include "models/place.h"

#include "models/strings.h"

namespace daybook::console {

Place placeOfTransaction(const std::string& type, const std::string& key,
                         const std::string& origin) {
  return {PageId::register_, {toQt(type), toQt(key), toQt(origin)}};
}

Place placeOfStuckQueue(const std::string& queue) {
  return {PageId::stuck, {"queue", toQt(queue)}};
}

Place placeOfStuckItem(ItemId id, const std::string& key) {
  return {PageId::stuck, {"item", QString::number(number(id)), toQt(key)}};
}

Place placeOfCondition(const std::string& name, const std::string& subject) {
  if (name == "stuck" || name == "held_up" || name == "monitor_blocked") {
    return placeOfStuckQueue(subject);
  }
  if (name == "backlog" || name.starts_with("monitor")) {
    return {PageId::monitors, {toQt(subject)}};
  }
  if (name == "broker") {
    return {PageId::monitors};
  }
  if (name == "earlier_day" || name.starts_with("close_")) {
    return {PageId::business_day, {toQt(subject)}};
  }
  if (name == "branch" || name.starts_with("link")) {
    return {PageId::branches, {toQt(subject)}};
  }
  return {.page = PageId::journal, .command = name == "intake" ? "transactions.intakes" : ""};
}

}  // namespace daybook::console
