#pragma once

#include "engine/queues/item_view.h"

namespace daybook {

// Adds the operations that show transactions: one by its key, and the register page by page.
void serveRegister(Operations& operations, const ItemView& view);

}  // namespace daybook
