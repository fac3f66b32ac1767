#pragma once

#include <stop_token>

#include "engine/client/client.h"
#include "engine/protocol/site.h"
#include "engine/site/engine.h"

namespace daybook {

struct OpenSite {
  // Empty if another process's engine has the site. Declared first, so that it stops last.
  std::unique_ptr<Engine> engine;
  std::unique_ptr<Client> client;
  protocol::EngineInfo info;
};

// Reaches the site's engine, and starts one if there is none. Any number of processes may do this
// at once. One that wants a resident engine waits for a command's engine to end.
OpenSite openSite(const EngineOptions& options, bool run_monitors = false,
                  const std::stop_token& stop = {});

}  // namespace daybook
