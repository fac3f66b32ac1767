#pragma once

#include "views/monitors/monitor_controls.h"
#include "views/stuck/stuck_commands.h"

namespace daybook::console {

// The subject of a Place on this page is a monitor's name.
void addMonitors(Shell& shell, MonitorControls& monitors, StuckCommands& stuck);

}  // namespace daybook::console
