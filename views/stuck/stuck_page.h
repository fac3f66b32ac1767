#pragma once

#include "views/monitors/stuck_commands.h"

namespace daybook::console {

void addStuck(Shell& shell, StuckCommands& commands);

// The worst cause in a queue, and one item.
Place placeOfStuckQueue(const std::string& queue);
Place placeOfStuckItem(ItemId id, const std::string& key);

}  // namespace daybook::console
