#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// Transactions ▸ Intake Folders: where files are dropped, and the ones that were rejected.
void addIntakes(Shell& shell);

}  // namespace daybook::console
