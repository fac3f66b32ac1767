#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// The site's address, its users and its tokens, with their commands.
QWidget* newAccessPane(Shell& shell);
void addAccess(Shell& shell);

}  // namespace daybook::console
