#pragma once

#include "engine/definitions/section.h"

namespace daybook {

// Reads one [program.NAME].
ProgramDefinition readProgram(const Section& section);

}  // namespace daybook
