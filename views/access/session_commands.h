#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// Sign In, Sign Out and Change Password.
void addSessionCommands(Shell& shell);

}  // namespace daybook::console
