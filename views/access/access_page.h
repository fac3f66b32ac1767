#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// The page of the site's address, users and tokens, and the commands that sign in and out.
void addAccess(Shell& shell);

}  // namespace daybook::console
