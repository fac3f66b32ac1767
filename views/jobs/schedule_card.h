#pragma once

#include "views/shell/shell.h"
#include "views/widgets/card.h"

namespace daybook::console {

// The daily jobs, with the commands that hold and release them.
Card* newScheduleCard(Shell& shell);

}  // namespace daybook::console
