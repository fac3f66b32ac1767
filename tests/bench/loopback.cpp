#include "tests/bench/loopback.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include "engine/values/error.h"

namespace daybook::bench {
namespace {

sockaddr_in loopbackAddress(Port port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

Descriptor newSocket() {
  return Descriptor(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
}

}  // namespace

Port freePort() {
  const Descriptor probe = newSocket();
  sockaddr_in address = loopbackAddress(0);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(probe.get(), generic, size) != 0 || getsockname(probe.get(), generic, &size) != 0) {
    failWithErrno(ErrorCode::unavailable, "cannot find a free port");
  }
  return ntohs(address.sin_port);
}

Descriptor dialLoopback(Port port) {
  Descriptor link = newSocket();
  const sockaddr_in address = loopbackAddress(port);
  const int on = 1;
  if (setsockopt(link.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
      connect(link.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    failWithErrno(ErrorCode::unreachable, fmt::format("cannot connect to port {}", port));
  }
  return link;
}

}  // namespace daybook::bench
