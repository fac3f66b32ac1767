#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// The page of links, and the Polling menu. A subject is a link's name.
void addBranches(Shell& shell);

}  // namespace daybook::console
