#pragma once

#include <memory>

#include "models/site/engine_host.h"

namespace daybook::console {

// Runs a site's engine in this process, unless another process has it.
std::unique_ptr<EngineHost> makeLocalHost();

}  // namespace daybook::console
