#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// With the alarms, and the exports for an auditor.
void addJournal(Shell& shell);

}  // namespace daybook::console
