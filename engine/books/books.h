#pragma once

#include "engine/books/condition.h"
#include "engine/books/totals.h"
#include "engine/operations/operations.h"

namespace daybook {

// What every feature writes to.
struct Books {
  Books(Store& store, Catalog& catalog, Operations& operations);

  Calendar calendar;
  Log log;
  Totals totals;
  // Features add theirs while the engine is being wired.
  std::vector<const Condition*> conditions;
};

}  // namespace daybook
