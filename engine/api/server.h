#pragma once

#include "engine/api/gate.h"
#include "engine/api/listen_address.h"

namespace daybook {

// Takes connections on the site's socket and, if there is an address, on TCP.
class Server {
 public:
  // A resident engine follows [api] listen, unless `listen` takes its place.
  Server(Store& store, Catalog& catalog, const Gate& gate, bool resident,
         std::optional<std::string> listen);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // Once the engine can answer.
  void start();
  // Takes no more connections; those that it has go on.
  void stop();

  // Any thread.
  std::optional<std::string> tcpAddress() const;

 private:
  class Listener;

  void follow(Commit& commit, const Definitions& previous);
  void serveTcp(std::optional<ListeningSocket> socket);

  Store& store_;
  Catalog& catalog_;
  const Gate& gate_;
  bool resident_;
  std::optional<std::string> fixed_address_;
  // Its count of owners, less one, is the number of connections.
  std::shared_ptr<void> places_ = std::make_shared<int>();

  mutable std::mutex mutex_;
  std::shared_ptr<Listener> local_;
  std::shared_ptr<Listener> tcp_;
  std::optional<std::string> tcp_address_;
};

}  // namespace daybook
