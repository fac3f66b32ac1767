#pragma once

#include "models/site/preferences.h"
#include "views/shell/commands.h"

namespace daybook::console {

// Also applies the appearance that was chosen last.
void addAppearanceCommands(Commands& commands, Preferences& preferences, QWidget* window);

}  // namespace daybook::console
