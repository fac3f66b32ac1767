#pragma once

#include "engine/api/certificate.h"
#include "engine/api/connection.h"
#include "engine/api/listen_address.h"
#include "engine/protocol/access.h"

namespace daybook {

// Takes connections on the site's socket and, if there is an address, on TCP.
class Server {
 public:
  // A resident engine follows [api] listen, unless `listen` takes its place.
  Server(Store& store, Catalog& catalog, Operations& operations, const Gate& gate, bool resident,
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
  const Reception& reception() const { return reception_; }

 private:
  class Listener;

  std::optional<std::string> addressIn(const ApiDefinition& api) const;
  std::shared_ptr<Certificate> certificateFor(const ApiDefinition& api) const;
  void follow(Commit& commit, const ApiDefinition& before);
  void serveTcp(std::optional<ListeningSocket> socket);
  void useCertificate(std::shared_ptr<Certificate> certificate);
  std::optional<tls::Context> tlsContext() const;
  protocol::AddressInfo addressInfo() const;

  Store& store_;
  Catalog& catalog_;
  const Operations& operations_;
  bool resident_;
  std::optional<std::string> fixed_address_;
  Reception reception_;

  mutable std::mutex mutex_;
  std::shared_ptr<Listener> local_;
  std::shared_ptr<Listener> tcp_;
  std::optional<std::string> tcp_address_;
  // A listener takes this one while it holds its own.
  mutable std::mutex certificate_mutex_;
  std::shared_ptr<Certificate> certificate_;
};

}  // namespace daybook
