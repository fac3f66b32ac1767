#pragma once

#include <filesystem>

#include "demo/trade.h"

namespace daybook::demo {

// Creates the site whose definitions are in `folder`, and plays the last few hours through an
// engine whose clock is set back. That engine is gone on return, so that the rush shows in no rate.
void playMorning(const std::filesystem::path& folder, Trade& trade);

}  // namespace daybook::demo
