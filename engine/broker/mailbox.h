#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/broker/message.h"
#include "engine/loop/event_loop.h"
#include "engine/protocol/brokers.h"

namespace daybook::broker {

// The reading of one address, which outlasts any one connection.
struct Subscription {
  std::string address;
  // On the connection's thread, in the broker's order.
  std::function<void(Incoming)> take;

  // The rest is guarded by the mailbox's mutex.
  std::optional<std::chrono::steady_clock::time_point> attached_at;
  // Why the broker does not let it be read.
  std::string trouble;
  std::optional<Instant> troubled_since;
};

// All that the engine's threads and a connection's own thread share. Proton's objects are not here,
// because only that thread may touch them.
struct Mailbox {
  void nudge() const {
    if (wake) {
      wake();
    }
  }

  std::mutex mutex;
  std::condition_variable changed;

  std::vector<std::shared_ptr<Sending>> to_send;
  std::vector<Receipt> to_accept;
  std::vector<std::shared_ptr<Subscription>> subscriptions;
  // Rises whenever the subscriptions change, or one that failed is due to be tried again.
  std::int64_t revision = 0;
  bool closing = false;
  bool closed = false;

  protocol::BrokerStatus status;

  // Set while a connection is open, and while one is open or being made. Call under the mutex.
  Task wake;
  Task abort;
};

}  // namespace daybook::broker
