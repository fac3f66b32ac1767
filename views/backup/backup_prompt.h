#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// Site > Back Up.
void addBackup(Shell& shell);

}  // namespace daybook::console
