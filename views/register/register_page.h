#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// The Register page, its command, and the finder's searches for transactions.
void addRegister(Shell& shell);

}  // namespace daybook::console
