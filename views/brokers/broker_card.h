#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// A card below the monitors, and a concern for each outage. A site without brokers sees neither.
void addBrokers(Shell& shell, Page& monitors);

}  // namespace daybook::console
