#pragma once

#include "engine/days/timetable.h"
#include "engine/posting/verifier.h"

namespace daybook {

// The parts of the end of day, wired together, and their operations.
struct BusinessDays {
  BusinessDays(Store& store, Catalog& catalog, Operations& operations, Books& books,
               Sandbox& sandbox, OutsidePrograms& programs, const Monitors& monitors,
               Verifier& verifier);

  TargetCalls calls;
  Closing closing;
  DayCheck check;
  Timetable timetable;
};

}  // namespace daybook
