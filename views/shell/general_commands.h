#pragma once

#include "models/preferences.h"
#include "views/shell/commands.h"

// The commands that need no site.
namespace daybook::console {

// Also applies the appearance that was chosen last.
void addAppearanceCommands(Commands& commands, Preferences& preferences, QWidget* window);
void addHelpCommands(Commands& commands, QWidget* window);

}  // namespace daybook::console
