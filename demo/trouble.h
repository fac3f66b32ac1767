#pragma once

#include "demo/trade.h"
#include "engine/client/client.h"

// What goes wrong in the morning, for an operator to find and mend.
namespace daybook::demo {

inline constexpr const char* forgotten_queue = "deliveries";
inline constexpr const char* blocked_queue = "accounts";

// Somebody cancels the monitor of `forgotten_queue`, and never initiates it again.
void beginStockTake(Client& client, Trade& trade);

// Two new lines go on the shelf while their deliveries wait in `forgotten_queue`, so their sales
// are stuck. Once the deliveries have posted, a retry posts them.
void sellNewLines(Client& client, Trade& trade);

// A test payment to no account holds up `blocked_queue`, until it is discarded.
void sendTestPayment(Client& client, Trade& trade);

}  // namespace daybook::demo
