#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// The Dispatch page and menu.
void addDispatch(Shell& shell);

}  // namespace daybook::console
