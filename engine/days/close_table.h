#pragma once

#include "engine/days/close.h"
#include "engine/days/day_definition.h"
#include "engine/store/database.h"

namespace daybook {

// Throws if the date is not a business day.
Close readClose(Database& db, const Definitions& definitions, Date date);
// All but the day's state, which is the calendar's.
void writeClose(Database& db, const Close& close);

// The oldest day that is not complete. Days end in order, so only its close can have begun.
Date nextDayToEnd(Database& db);

// The targets as defined, before anything is sent to them.
std::vector<Target> definedTargets(const Definitions& definitions);

}  // namespace daybook
