#pragma once

#include "views/shell/shell.h"
#include "views/widgets/card.h"

namespace daybook::console {

// The links at a glance, those in trouble first. It hides itself while the site has none, and is
// kept up to date while `page` shows.
Card* newBranchesCard(Shell& shell, Page& page);

}  // namespace daybook::console
