#include "engine/client/line.h"

#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>

#include "engine/protocol/network.h"
#include "engine/protocol/site_socket.h"
#include "engine/values/error.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

constexpr int dialling_seconds = 5;

std::string errnoText() {
  return std::generic_category().message(errno == EAGAIN || errno == EINPROGRESS ? ETIMEDOUT
                                                                                 : errno);
}

// An answer may rightly take minutes, so it is the network that is watched: a peer that has gone
// is given up after 20 seconds.
void watchNetwork(const Descriptor& socket) {
  const auto set = [&](int level, int option, int value) {
    ::setsockopt(socket.get(), level, option, &value, sizeof value);
  };
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  set(IPPROTO_TCP, TCP_KEEPIDLE, 5);
  set(IPPROTO_TCP, TCP_KEEPINTVL, 5);
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, 20'000);
}

}  // namespace

void Line::open(const Endpoint& endpoint) {
  if (!endpoint.url) {
    const protocol::SiteSocket place(endpoint.folder);
    sockaddr_un address{.sun_family = AF_UNIX};
    place.address().copy(address.sun_path, sizeof address.sun_path - 1);
    adopt(Descriptor(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)));
    if (::connect(socket_.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
      failWithErrno(ErrorCode::unreachable, "no engine answers at " + endpoint.folder.string());
    }
    return;
  }
  const std::optional<std::string> shown = probe(endpoint);
  if (!shown) {
    return;
  }
  const std::string why = endpoint.fingerprint.empty()
                              ? fmt::format("is not trusted ({})", tls_->distrust().value_or(""))
                              : "is not the one that was confirmed";
  close();
  fail(ErrorCode::refused, "the certificate of {} {}; its fingerprint is {}",
       endpoint.url->authority(), why, *shown);
}

std::optional<std::string> Line::probe(const Endpoint& endpoint) {
  const SiteUrl& url = endpoint.url.value();
  dial(url);
  if (url.secure) {
    shakeHands(endpoint);
    std::string shown = tls_->peerFingerprint();
    if (endpoint.fingerprint.empty() ? tls_->distrust().has_value()
                                     : shown != endpoint.fingerprint) {
      return shown;
    }
  }
  limitWaiting(0);
  return std::nullopt;
}

void Line::adopt(Descriptor socket) {
  tls_.reset();
  const std::lock_guard lock(mutex_);
  if (hung_up_) {
    fail(ErrorCode::unreachable, "the connection to the engine was closed");
  }
  socket_ = std::move(socket);
}

void Line::close() {
  tls_.reset();
  const std::lock_guard lock(mutex_);
  socket_ = Descriptor();
}

void Line::hangUp() {
  const std::lock_guard lock(mutex_);
  hung_up_ = true;
  ::shutdown(socket_.get(), SHUT_RDWR);
}

void Line::dial(const SiteUrl& url) {
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int problem = ::getaddrinfo(url.host.c_str(), url.port.c_str(), &hints, &found)) {
    fail(ErrorCode::unreachable, "cannot find {}: {}", url.host, ::gai_strerror(problem));
  }
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> owned(found, ::freeaddrinfo);
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    if (!url.secure && !protocol::isLoopback(*each->ai_addr)) {
      fail(ErrorCode::invalid, "{} is not on loopback, so its address must start with https://",
           url.host);
    }
    if (dialOne(*each)) {
      return;
    }
  }
  fail(ErrorCode::unreachable, "no engine answers at {}: {}", url.text(), errnoText());
}

bool Line::dialOne(const addrinfo& address) {
  adopt(Descriptor(::socket(address.ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0)));
  watchNetwork(socket_);
  limitWaiting(dialling_seconds);
  return socket_ && ::connect(socket_.get(), address.ai_addr, address.ai_addrlen) == 0;
}

void Line::shakeHands(const Endpoint& endpoint) {
  // A pinned key needs no authorities, and reading the system's takes longer than the handshake.
  tls_.emplace(
      endpoint.fingerprint.empty() ? tls::Context::forClient(endpoint.ca_file) : tls::Context(),
      endpoint.url->host);
  try {
    for (std::string none; transmitTls() && !tls_->established();) {
      receive(none);
    }
  } catch (const Error& error) {
    fail(ErrorCode::unreachable, "{} does not answer as an https address would: {}",
         endpoint.url->authority(), error.what());
  }
  if (!tls_->established()) {
    fail(ErrorCode::unreachable, "{} hung up", endpoint.url->authority());
  }
}

void Line::limitWaiting(int seconds) const {
  const timeval limit{.tv_sec = seconds};
  ::setsockopt(socket_.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
  ::setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
}

bool Line::isReady() {
  pollfd watched{.fd = socket_.get(), .events = POLLRDHUP};
  return socket_ && ::poll(&watched, 1, 0) == 0;
}

bool Line::transmit(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) {
      return false;
    }
    bytes.remove_prefix(sent < 0 ? 0 : static_cast<std::size_t>(sent));
  }
  return true;
}

bool Line::transmitTls() {
  std::string wire;
  tls_->takeOutput(wire);
  return transmit(wire);
}

bool Line::send(std::string_view bytes) {
  if (!tls_) {
    return transmit(bytes);
  }
  constexpr std::size_t part = 16 * limits::kibibyte;
  for (std::size_t at = 0; at < bytes.size(); at += part) {
    tls_->send(bytes.substr(at, part));
    if (!transmitTls()) {
      return false;
    }
  }
  return true;
}

void Line::receive(std::string& bytes) {
  std::array<char, 64 * limits::kibibyte> part;
  const ssize_t size = ::recv(socket_.get(), part.data(), part.size(), 0);
  if (size < 0 && errno == EINTR) {
    return;
  }
  if (size <= 0) {
    fail(ErrorCode::unreachable, "the engine stopped answering ({})",
         size == 0 ? "it closed the connection" : errnoText());
  }
  const std::string_view wire(part.data(), static_cast<std::size_t>(size));
  if (tls_) {
    tls_->receive(wire, bytes);
  } else {
    bytes += wire;
  }
}

}  // namespace daybook
