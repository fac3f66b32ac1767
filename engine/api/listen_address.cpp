#include "engine/api/listen_address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

#include "engine/protocol/network.h"
#include "engine/protocol/site_socket.h"
#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

using Resolved = std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)>;

Resolved resolve(const std::string& address) {
  const std::size_t colon = std::min(address.rfind(':'), address.size());
  std::string host = address.substr(0, colon);
  const std::string port = address.substr(std::min(colon + 1, address.size()));
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  const addrinfo hints{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (!protocol::isPort(port) || ::getaddrinfo(host == "localhost" ? "127.0.0.1" : host.c_str(),
                                               port.c_str(), &hints, &found) != 0) {
    fail(ErrorCode::invalid, "{} is not an address and a port, such as 127.0.0.1:8640",
         cited(address));
  }
  return {found, ::freeaddrinfo};
}

Descriptor newSocket(int family) {
  return Descriptor(::socket(family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
}

std::vector<std::string> hostsOfThisMachine() {
  std::vector<std::string> hosts;
  std::array<char, HOST_NAME_MAX + 1> name{};
  if (::gethostname(name.data(), HOST_NAME_MAX) == 0 && isHostName(name.data())) {
    hosts = {name.data(), std::string(name.data()) + ".local"};
  }
  ifaddrs* first = nullptr;
  ::getifaddrs(&first);
  const std::unique_ptr<ifaddrs, decltype(&::freeifaddrs)> owned(first, ::freeifaddrs);
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr != nullptr && isHostName(numericHost(*each->ifa_addr))) {
      hosts.push_back(numericHost(*each->ifa_addr));
    }
  }
  return hosts;
}

}  // namespace

bool isLoopbackAddress(const std::string& address) {
  return protocol::isLoopback(*resolve(address)->ai_addr);
}

std::string numericHost(const sockaddr& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  const void* number = &reinterpret_cast<const sockaddr_in&>(address).sin_addr;
  if (address.sa_family == AF_INET6) {
    number = &reinterpret_cast<const sockaddr_in6&>(address).sin6_addr;
  }
  ::inet_ntop(address.sa_family, number, text.data(), text.size());
  return text.data();
}

bool isHostName(const std::string& text) {
  in6_addr parsed{};
  return ::inet_pton(AF_INET6, text.c_str(), &parsed) == 1 ||
         (!text.empty() && std::ranges::all_of(text, [](char letter) {
           return isLetter(letter) || isDigit(letter) || letter == '.' || letter == '-' ||
                  letter == '_';
         }));
}

std::vector<std::string> hostsOf(const std::string& address) {
  std::vector<std::string> hosts{numericHost(*resolve(address)->ai_addr)};
  if (hosts.front() == "0.0.0.0" || hosts.front() == "::") {
    hosts.clear();
  }
  if (!isLoopbackAddress(address)) {
    std::ranges::move(hostsOfThisMachine(), std::back_inserter(hosts));
  }
  hosts.emplace_back("localhost");
  return hosts;
}

ListeningSocket listenOnTcp(const std::string& address, int replaced) {
  const Resolved found = resolve(address);
  Descriptor socket = newSocket(found->ai_family);
  const int on = 1;
  ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  // Connections inherit it.
  ::setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  // Only for this moment, or another site could take the same port unnoticed.
  const auto share_port = [&](int shared) {
    for (const int each : {socket.get(), replaced}) {
      ::setsockopt(each, SOL_SOCKET, SO_REUSEPORT, &shared, sizeof shared);
    }
  };
  share_port(replaced >= 0 ? 1 : 0);
  std::shared_ptr<void> unshare(nullptr, [&](void* /*none*/) { share_port(0); });
  if (::bind(socket.get(), found->ai_addr, found->ai_addrlen) != 0 ||
      ::listen(socket.get(), SOMAXCONN) != 0 ||
      ::getsockname(socket.get(), found->ai_addr, &found->ai_addrlen) != 0) {
    failWithErrno(ErrorCode::refused, "cannot listen on " + address);
  }
  unshare.reset();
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
