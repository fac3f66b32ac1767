#pragma once

#include <QStringList>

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
};

}  // namespace daybook::console
