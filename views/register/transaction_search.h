#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// Has the finder look for transactions in any state: by the start of their key, and by any value.
void addTransactionSearches(Shell& shell);

}  // namespace daybook::console
