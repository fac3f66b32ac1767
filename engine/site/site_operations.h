#pragma once

#include "engine/protocol/status.h"
#include "engine/queues/queueing.h"

namespace daybook {

// All but its `engine`. Any thread.
protocol::Status statusOf(const Store& store, const Catalog& catalog, const Books& books,
                          const Board& board);

// Adds the operations on the site as a whole: its description and its status.
void serveSite(Store& store, Catalog& catalog, Operations& operations, Books& books,
               Queueing& queueing, const std::function<protocol::EngineInfo()>& info);

}  // namespace daybook
