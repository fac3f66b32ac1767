#pragma once

#include "views/shell/shell.h"
#include "views/widgets/card.h"

namespace daybook::console {

// The warm hosts, with the command that replaces them.
Card* newHostCard(Shell& shell);

}  // namespace daybook::console
