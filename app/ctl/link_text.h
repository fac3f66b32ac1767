#pragma once

#include "engine/protocol/links.h"

// Links, as a terminal shows them.
namespace daybook::ctl {

std::string describeLinks(const std::vector<protocol::LinkStatus>& links);
// A line for each link whose last exchange failed.
std::string describeFaults(const std::vector<protocol::LinkStatus>& links);

}  // namespace daybook::ctl
