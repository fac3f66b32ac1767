#pragma once

#include <filesystem>

#include "demo/trade.h"

namespace daybook::demo {

// Creates the shop some days ago and plays each day up to yesterday: its job, its trade and its
// close. That gives the targets their usual durations, and the pages a history.
void playPastDays(const std::filesystem::path& folder, Trade& trade);

}  // namespace daybook::demo
