#pragma once

namespace daybook::console {

class Shell;

// Adds every page and command that a site has.
void addFeatures(Shell& shell);

}  // namespace daybook::console
