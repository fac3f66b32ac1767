#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

void addMasterFiles(Shell& shell);

}  // namespace daybook::console
