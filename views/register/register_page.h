#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// The Register page, its command, and the finder's search for transactions.
void addRegister(Shell& shell);

// Shows a transaction in any state.
Place placeOfTransaction(const std::string& type, const std::string& key,
                         const std::string& origin);

}  // namespace daybook::console
