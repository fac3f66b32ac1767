#include "engine/api/server.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <pwd.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <array>

#include "engine/access/owner.h"
#include "engine/api/openapi.h"
#include "engine/protocol/network.h"
#include "engine/tls/site_certificate.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

// The socket's mode lets in only the site's owner, and root.
protocol::Caller localCaller(const Descriptor& socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  ::getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> text{};
  ::getpwuid_r(peer.uid, &entry, text.data(), text.size(), &found);
  return {found != nullptr ? printable(found->pw_name) : fmt::format("user {}", peer.uid),
          Role::admin, true};
}

// The usual limit is the number of connections itself, which would leave none for the store.
void makeRoomForConnections() {
  rlimit files{};
  if (::getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = std::clamp<rlim_t>(4 * limits::connections, files.rlim_cur, files.rlim_max);
    ::setrlimit(RLIMIT_NOFILE, &files);
  }
}

}  // namespace

class Server::Listener : public std::enable_shared_from_this<Listener> {
 public:
  Listener(Server& server, Descriptor socket, bool is_local)
      : server_(server),
        socket_(server.store_.loop.context(), socket.release()),
        is_local_(is_local) {}

  void acceptAll() {
    const std::lock_guard lock(mutex_);
    if (!socket_.is_open()) {
      return;
    }
    const auto again = [self = shared_from_this()](auto... /*outcome*/) { self->acceptAll(); };
    // A flood must leave the loop time for the others, and for closing what was cut off.
    for (int taken = 0; taken < 32; ++taken) {
      sockaddr_storage from{};
      socklen_t size = sizeof from;
      auto& address = reinterpret_cast<sockaddr&>(from);
      if (Descriptor socket{::accept4(socket_.native_handle(), &address, &size, SOCK_CLOEXEC)}) {
        welcome(std::move(socket), address);
      } else if (errno == EAGAIN) {
        socket_.async_wait(boost::asio::posix::descriptor_base::wait_read, again);
        return;
      } else if (errno != ECONNABORTED) {
        // Out of descriptors, most likely.
        pause_ = server_.store_.loop.after(std::chrono::milliseconds(50), again);
        return;
      }
    }
    server_.store_.loop.post(again);
  }

  int descriptor() { return socket_.native_handle(); }

  void close() {
    const std::lock_guard lock(mutex_);
    socket_.close();
  }

 private:
  void welcome(Descriptor socket, const sockaddr& address) {
    Peer peer = is_local_ ? Peer{.local = localCaller(socket)}
                          : Peer{.address = numericHost(address), .tls = server_.tlsContext()};
    // While the address is changing, the certificate may already be that of the next.
    if (is_local_ || peer.tls || protocol::isLoopback(address)) {
      peer.socket = std::move(socket);
      serveConnection(server_.reception_, std::move(peer));
    }
  }

  Server& server_;
  std::mutex mutex_;
  boost::asio::posix::stream_descriptor socket_;
  bool is_local_;
  EventLoop::Timer pause_;
};

Server::Server(Store& store, Catalog& catalog, Operations& operations, const Gate& gate,
               bool resident, std::optional<std::string> listen)
    : store_(store),
      catalog_(catalog),
      operations_(operations),
      resident_(resident),
      fixed_address_(std::move(listen)),
      reception_{store.loop, gate} {
  defineOwner(store, catalog);
  catalog.addReader(readApi);
  catalog.onApply([this](Commit& commit, const Definitions& previous, auto& /*changes*/) {
    follow(commit, previous.part<ApiDefinition>());
  });
  operations.serve<protocol::GetAddress>(
      [this](const auto& /*request*/, const auto& reply) { reply(addressInfo()); },
      Operations::Needs::nothing);
  operations.read<protocol::GetOpenApi>(
      [this](const auto& /*request*/, const Reading& /*reading*/) {
        return protocol::RawJson{describeApi(operations_)};
      });
}

Server::~Server() = default;

void Server::start() {
  makeRoomForConnections();
  reception_.meter.start(operations_.entries().size());
  const ApiDefinition api = catalog_.published()->part<ApiDefinition>();
  reception_.roster->setPatience(api.patience);
  if (const auto address = addressIn(api); resident_ && address) {
    useCertificate(certificateFor(api));
    serveTcp(listenOnTcp(*address));
  }
  const std::lock_guard lock(mutex_);
  local_ = std::make_shared<Listener>(*this, listenOnSiteSocket(store_.folder), true);
  local_->acceptAll();
}

std::optional<std::string> Server::addressIn(const ApiDefinition& api) const {
  return fixed_address_ ? fixed_address_ : api.listen;
}

std::shared_ptr<Certificate> Server::certificateFor(const ApiDefinition& api) const {
  const auto address = addressIn(api);
  return address && needsTls(*address, api.tls)
             ? std::make_shared<Certificate>(store_.folder, *address, api.tls)
             : nullptr;
}

// The address and the certificate are taken within the commit, so that one that will not do
// refuses the definitions.
void Server::follow(Commit& commit, const ApiDefinition& before) {
  const auto& api = catalog_.current()->part<ApiDefinition>();
  const auto address = addressIn(api);
  const bool moves = address != addressIn(before);
  if (moves || api.tls != before.tls) {
    try {
      commit.whenDurable(
          [this, certificate = certificateFor(api)] { useCertificate(certificate); });
      if (resident_ && moves) {
        const std::lock_guard lock(mutex_);
        const bool same_port = tcp_address_ && address &&
                               address->ends_with(tcp_address_->substr(tcp_address_->rfind(':')));
        const auto socket = std::make_shared<std::optional<ListeningSocket>>(
            address ? std::optional(listenOnTcp(*address, same_port ? tcp_->descriptor() : -1))
                    : std::nullopt);
        commit.whenDurable([this, socket] { serveTcp(std::move(*socket)); });
      }
    } catch (const Error& error) {
      throw error.at(api.place);
    }
  }
  commit.whenDurable([this, patience = api.patience] { reception_.roster->setPatience(patience); });
}

void Server::useCertificate(std::shared_ptr<Certificate> certificate) {
  const std::lock_guard lock(certificate_mutex_);
  certificate_ = std::move(certificate);
}

std::optional<tls::Context> Server::tlsContext() const {
  const std::lock_guard lock(certificate_mutex_);
  return certificate_ ? std::optional(certificate_->context()) : std::nullopt;
}

// The engine of a command tells what a resident one would serve.
protocol::AddressInfo Server::addressInfo() const {
  const ApiDefinition api = catalog_.published()->part<ApiDefinition>();
  const auto address = resident_ ? tcpAddress() : addressIn(api);
  if (!address) {
    return {};
  }
  std::unique_lock lock(certificate_mutex_);
  const std::shared_ptr<Certificate> certificate = resident_ ? certificate_ : certificateFor(api);
  lock.unlock();
  if (!certificate) {
    return {.url = "http://" + *address};
  }
  const std::string host =
      api.tls.names.empty() ? hostsOf(*address).front() : api.tls.names.front();
  return {"https://" + (host.find(':') == std::string::npos ? host : '[' + host + ']') +
              address->substr(address->rfind(':')),
          certificate->context().fingerprint(),
          certificate->isSitesOwn() ? std::optional<std::string>(tls::site_certificate_file)
                                    : std::nullopt};
}

void Server::serveTcp(std::optional<ListeningSocket> socket) {
  const std::lock_guard lock(mutex_);
  if (tcp_) {
    std::exchange(tcp_, nullptr)->close();
    tcp_address_.reset();
  }
  if (socket) {
    tcp_address_ = socket->address;
    tcp_ = std::make_shared<Listener>(*this, std::move(socket->socket), false);
    tcp_->acceptAll();
  }
}

void Server::stop() {
  serveTcp(std::nullopt);
  const std::lock_guard lock(mutex_);
  if (local_) {
    std::error_code ignored;
    std::filesystem::remove(store_.folder / "daybook.sock", ignored);
    std::exchange(local_, nullptr)->close();
  }
}

std::optional<std::string> Server::tcpAddress() const {
  const std::lock_guard lock(mutex_);
  return tcp_address_;
}

}  // namespace daybook
