#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// Transactions ▸ Submit File.
void addSubmitFile(Shell& shell);

}  // namespace daybook::console
