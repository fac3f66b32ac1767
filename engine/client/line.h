#pragma once

#include <mutex>

#include "engine/client/endpoint.h"
#include "engine/tls/session.h"
#include "engine/values/descriptor.h"

struct addrinfo;

namespace daybook {

// A blocking stream of bytes to an engine: its socket, TCP or TLS. A failure of the stream is
// ErrorCode::unreachable.
class Line {
 public:
  // Refuses a server that the endpoint does not trust.
  void open(const Endpoint& endpoint);
  // Opens it, but gives the fingerprint of such a server in place of the refusal.
  std::optional<std::string> probe(const Endpoint& endpoint);
  void close();
  // Whether it is open, and the other end has not closed it since the last answer.
  bool isReady();

  // False if not all of it could be sent.
  bool send(std::string_view bytes);
  // Appends to `bytes`, perhaps nothing.
  void receive(std::string& bytes);

  // From any thread, and for good.
  void hangUp();

 private:
  void adopt(Descriptor socket);
  void dial(const SiteUrl& url);
  bool dialOne(const addrinfo& address);
  void shakeHands(const Endpoint& endpoint);
  bool transmit(std::string_view bytes) const;
  bool transmitTls();
  void limitWaiting(int seconds) const;

  std::mutex mutex_;
  bool hung_up_ = false;
  Descriptor socket_;
  std::optional<tls::Session> tls_;
};

}  // namespace daybook
