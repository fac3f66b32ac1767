#pragma once

#include <filesystem>
#include <memory>

#include "engine/client/endpoint.h"
#include "engine/protocol/wire.h"

namespace daybook {

class Line;

// One connection to a site's engine. Calls block, one at a time. A refusal is thrown as the
// engine's own Error. A broken connection is ErrorCode::unreachable. On the site's socket so is
// every later call, whereas over TCP a call dials if it has to.
class Client {
 public:
  explicit Client(const std::filesystem::path& site);
  explicit Client(Endpoint endpoint);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  template <class Operation>
  typename Operation::Response call(Operation operation) {
    return protocol::fromJson<typename Operation::Response>(
        exchange(protocol::encode(std::move(operation))));
  }

  // The body of the answer.
  std::string exchange(protocol::WireRequest request);

  // From any thread: breaks the connection for good, and so ends a call that is waiting.
  void hangUp();

 private:
  Endpoint endpoint_;
  std::unique_ptr<Line> line_;
};

// Dials the endpoint's URL and sends nothing. Gives the fingerprint of a server that the endpoint
// does not trust, for a person to confirm.
std::optional<std::string> untrustedFingerprint(const Endpoint& endpoint);

}  // namespace daybook
