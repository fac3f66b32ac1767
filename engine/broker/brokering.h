#pragma once

#include "engine/broker/intakes.h"
#include "engine/broker/requests.h"
#include "engine/polling/polling.h"

namespace daybook::broker {

// All that goes through brokers, wired together, and its operation.
struct Brokering {
  Brokering(Store& store, Catalog& catalog, Operations& operations, Books& books,
            OutsidePrograms& programs, Queueing& queueing, Posting& posting, Closing& closing,
            polling::Polling& polling, bool resident);

  // Blocks. Before the queues finish, which would otherwise wait for replies.
  void stop();

  Brokers brokers;
  Requests requests;
  Intakes intakes;
};

}  // namespace daybook::broker
