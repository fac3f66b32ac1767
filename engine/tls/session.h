#pragma once

#include <optional>

#include "engine/tls/context.h"

struct ssl_st;

namespace daybook::tls {

// One TLS connection as a translation of bytes. It never touches a socket, so it serves blocking
// and asynchronous code alike. A failure is ErrorCode::unreachable.
class Session {
 public:
  // The server's side.
  explicit Session(const Context& context);
  // The client's side, which speaks first. It must look at distrust() before it sends anything.
  Session(const Context& context, const std::string& host);

  bool established() const;
  // Takes bytes from the peer, and appends what they complete to `plain`.
  void receive(std::string_view wire, std::string& plain);
  void send(std::string_view plain);
  void sayGoodbye();
  bool hasOutput() const;
  // What the calls above have to tell the peer.
  void takeOutput(std::string& wire);

  // Once established: why the context does not vouch for the host's certificate, if it does not.
  std::optional<std::string> distrust() const;
  std::string peerFingerprint() const;

 private:
  struct Free {
    void operator()(ssl_st* session) const;
  };
  std::unique_ptr<ssl_st, Free> handle_;
};

}  // namespace daybook::tls
