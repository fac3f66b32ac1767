#pragma once

#include "engine/protocol/transactions.h"
#include "engine/queues/item_view.h"

namespace daybook {

// The steps that a posted transaction takes after this site.
using WaysOnward =
    std::function<std::vector<protocol::TimelineStep>(const Reading&, const LogRow&)>;

// Adds the operations that show transactions: one by its key, and the register page by page.
void serveRegister(Operations& operations, const ItemView& view, const WaysOnward& ways_onward);

}  // namespace daybook
