#pragma once

#include "engine/definitions/definitions.h"
#include "engine/scripts/guard.h"

namespace daybook {

// Runs the schema files that are new in `next`, and checks the master files that result.
void applySchema(Guard& guard, const Definitions& previous, const Definitions& next);

}  // namespace daybook
