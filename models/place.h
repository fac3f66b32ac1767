#pragma once

#include <QStringList>

#include <string>

#include "engine/values/ids.h"

namespace daybook::console {

// In the order of the sidebar.
enum class PageId {
  overview,
  monitors,
  business_day,
  stuck,
  register_,
  dispatch,
  branches,
  jobs,
  masters,
  journal,
  definitions,
  access,
};

// Where a link leads: a page, and what to show on it. Each page says what its subjects are.
struct Place {
  PageId page = PageId::overview;
  QStringList subject;
  // The id of a command that shows it, in place of the page.
  QString command;
};

// A transaction in any state.
Place placeOfTransaction(const std::string& type, const std::string& key,
                         const std::string& origin);
// The worst cause in a queue, and one item.
Place placeOfStuckQueue(const std::string& queue);
Place placeOfStuckItem(ItemId id, const std::string& key);
// Where the cause of an alarm or of a failed check shows, by the name that the engine gives it.
Place placeOfCondition(const std::string& name, const std::string& subject);

}  // namespace daybook::console
