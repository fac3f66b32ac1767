#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// Asks for a file, and shows what it would change before it does.
void askToImportRecords(Shell& shell, const std::string& master);

}  // namespace daybook::console
