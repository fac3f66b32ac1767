#pragma once

#include <optional>

#include "models/place.h"
#include "views/shell/commands.h"

namespace daybook::console {

// The Help menu. `current_page` gives nothing while the Welcome page shows.
void addHelpCommands(Commands& commands, QWidget* window,
                     std::function<std::optional<PageId>()> current_page);

}  // namespace daybook::console
