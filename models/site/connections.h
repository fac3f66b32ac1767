#pragma once

#include <mutex>
#include <stop_token>

#include "engine/client/client.h"

namespace daybook::console {

// Lends connections to one endpoint, from any thread. Those over TCP are kept between calls, which
// spares each a handshake. One on the site's socket costs microseconds, and is made afresh.
class Connections {
 public:
  explicit Connections(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

  const Endpoint& endpoint() const { return endpoint_; }

  // A stop hangs up on the call.
  template <class Use>
  auto lend(const std::stop_token& stop, const Use& use) {
    const std::shared_ptr<Client> client = take();
    const std::stop_callback hang_up(stop, [&client] { client->hangUp(); });
    return use(*client);
  }

 private:
  std::shared_ptr<Client> take();

  Endpoint endpoint_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Client>> spare_;
};

}  // namespace daybook::console
