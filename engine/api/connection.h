#pragma once

#include "engine/api/gate.h"
#include "engine/api/request_meter.h"
#include "engine/api/roster.h"
#include "engine/tls/context.h"
#include "engine/values/descriptor.h"

namespace daybook {

// What all connections share.
struct Reception {
  EventLoop& loop;
  const Gate& gate;
  std::shared_ptr<Roster> roster = std::make_shared<Roster>(loop);
  RequestMeter meter;
};

struct Peer {
  Descriptor socket;
  // Who it is, on the Unix socket.
  std::optional<protocol::Caller> local;
  // Over TCP.
  std::string address;
  std::optional<tls::Context> tls;
};

// Speaks HTTP/1.1 with the peer, one request at a time, until it hangs up or is cut off.
void serveConnection(Reception& reception, Peer peer);

}  // namespace daybook
