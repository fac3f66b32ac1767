#pragma once

#include "engine/definitions/definitions.h"
#include "engine/store/database.h"

namespace daybook {

// Throws if the new definitions would leave unfinished transactions unreadable or out of order.
void checkTypeChanges(Database& db, const Definitions& previous, const Definitions& next);

}  // namespace daybook
