#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// The site's brokers, with a concern for each outage. It hides itself while there are none.
QWidget* newBrokerCard(Shell& shell);

}  // namespace daybook::console
