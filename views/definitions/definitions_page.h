#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// The site's TOML and SQL files in an editor, checked as they are typed, with past versions.
void addDefinitions(Shell& shell);

}  // namespace daybook::console
