#pragma once

#include <string>

namespace daybook::ctl {

// daybookctl(1), in roff. The build saves it from `daybookctl --manual-page`.
std::string manualPage();

}  // namespace daybook::ctl
