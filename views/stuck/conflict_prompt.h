#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// Shows a conflict with another site field by field, and offers to take either side.
void askToResolve(Shell& shell, ItemId id, const QString& name);

}  // namespace daybook::console
