#pragma once

#include "views/window/workspace.h"

namespace daybook::console {

// The commands that open and leave a site, in the Site menu and on the Welcome page.
void addSiteCommands(Commands& commands, Workspace& workspace);

}  // namespace daybook::console
