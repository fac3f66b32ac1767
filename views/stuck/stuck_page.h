#pragma once

#include "views/stuck/stuck_commands.h"

namespace daybook::console {

void addStuck(Shell& shell, StuckCommands& commands);

}  // namespace daybook::console
