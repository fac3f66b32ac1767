#pragma once

#include <filesystem>
#include <memory>

#include "engine/protocol/wire.h"

namespace daybook {

// One connection to a site's engine. Calls block, one at a time. A refusal is thrown as the
// engine's own Error. A broken connection is ErrorCode::unreachable, and so is every later call.
class Client {
 public:
  explicit Client(const std::filesystem::path& site);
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

  // From any thread: breaks the connection, and so ends a call that is waiting.
  void hangUp();

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace daybook
