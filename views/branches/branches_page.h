#pragma once

#include "views/overview/overview_page.h"
#include "views/shell/shell.h"

namespace daybook::console {

// The page of links, and the Polling menu. A subject is a link's name.
void addBranches(Shell& shell, OverviewPage& overview);

}  // namespace daybook::console
