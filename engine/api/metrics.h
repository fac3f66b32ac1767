#pragma once

#include "engine/api/server.h"
#include "engine/protocol/status.h"

namespace daybook {

// Adds /metrics.
void serveMetrics(Operations& operations, const Server& server,
                  std::function<protocol::Status()> status);

}  // namespace daybook
