#pragma once

#include <cstdint>

#include "engine/values/descriptor.h"

namespace daybook::bench {

using Port = std::uint16_t;

inline constexpr const char* loopback_host = "127.0.0.1";

// One that nothing listens on, so that the benchmark never loads a server that is not its own.
Port freePort();
Descriptor dialLoopback(Port port);

}  // namespace daybook::bench
