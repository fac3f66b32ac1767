#pragma once

#include "engine/api/gate.h"
#include "engine/values/descriptor.h"

namespace daybook {

struct Peer {
  Descriptor socket;
  // Who it is, on the Unix socket.
  std::optional<protocol::Caller> local;
  // Its place among the connections that are allowed; null if there was none left.
  std::shared_ptr<void> place;
};

// Speaks HTTP/1.1 with the peer, one request at a time, until it hangs up.
void serveConnection(EventLoop& loop, const Gate& gate, Peer peer);

}  // namespace daybook
