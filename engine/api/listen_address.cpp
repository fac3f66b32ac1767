#include "engine/api/listen_address.h"

#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>

#include "engine/protocol/site_socket.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

using Resolved = std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)>;

bool isLoopback(const addrinfo& found) {
  if (found.ai_family == AF_INET6) {
    return IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<const sockaddr_in6*>(found.ai_addr)->sin6_addr);
  }
  return ntohl(reinterpret_cast<const sockaddr_in*>(found.ai_addr)->sin_addr.s_addr) >> 24 == 127;
}

Resolved resolve(const std::string& address) {
  const std::size_t colon = std::min(address.rfind(':'), address.size());
  std::string host = address.substr(0, colon);
  const std::string port = address.substr(std::min(colon + 1, address.size()));
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  const addrinfo hints{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (port.empty() || port.size() > 5 || digitsAt(port, 0, port.size()).value_or(65536) > 65535 ||
      ::getaddrinfo(host == "localhost" ? "127.0.0.1" : host.c_str(), port.c_str(), &hints,
                    &found) != 0) {
    fail(ErrorCode::invalid, "{} is not an address and a port, such as 127.0.0.1:8640",
         cited(address));
  }
  Resolved resolved(found, ::freeaddrinfo);
  if (!isLoopback(*resolved)) {
    fail(ErrorCode::invalid, "{} is not on loopback, so tokens would cross the network in clear",
         cited(address));
  }
  return resolved;
}

Descriptor newSocket(int family) {
  return Descriptor(::socket(family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
}

}  // namespace

void readApi(const Section& root, Definitions& definitions) {
  const Section section = root.table("api");
  const ApiDefinition api{section.text("listen")};
  try {
    if (api.listen) {
      resolve(*api.listen);
    }
  } catch (const Error& error) {
    section.problem("listen", error.what());
  }
  definitions.setPart(api);
}

ListeningSocket listenOnTcp(const std::string& address) {
  const Resolved found = resolve(address);
  Descriptor socket = newSocket(found->ai_family);
  const int on = 1;
  ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  // Connections inherit it.
  ::setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  if (::bind(socket.get(), found->ai_addr, found->ai_addrlen) != 0 ||
      ::listen(socket.get(), SOMAXCONN) != 0 ||
      ::getsockname(socket.get(), found->ai_addr, &found->ai_addrlen) != 0) {
    failWithErrno(ErrorCode::refused, "cannot listen on " + address);
  }
  std::array<char, NI_MAXSERV> port{};
  ::getnameinfo(found->ai_addr, found->ai_addrlen, nullptr, 0, port.data(), port.size(),
                NI_NUMERICSERV);
  return {std::move(socket), address.substr(0, address.rfind(':') + 1) + port.data()};
}

Descriptor listenOnSiteSocket(const std::filesystem::path& folder) {
  const protocol::SiteSocket place(folder);
  sockaddr_un address{.sun_family = AF_UNIX};
  place.address().copy(address.sun_path, sizeof address.sun_path - 1);
  Descriptor socket = newSocket(AF_UNIX);
  // Whoever holds the site's lock may remove what a killed engine left.
  ::unlink(address.sun_path);
  if (::bind(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      ::chmod(address.sun_path, S_IRUSR | S_IWUSR) != 0 || ::listen(socket.get(), SOMAXCONN) != 0) {
    failWithErrno(ErrorCode::refused, "cannot make the socket in " + folder.string());
  }
  return socket;
}

}  // namespace daybook
