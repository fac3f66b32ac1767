#include "engine/api/server.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <pwd.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <array>

#include "engine/api/connection.h"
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
    while (Descriptor socket{::accept4(socket_.native_handle(), nullptr, nullptr, SOCK_CLOEXEC)}) {
      // The owner is never locked out by the network.
      const bool room =
          is_local_ || std::cmp_less_equal(server_.places_.use_count(), limits::connections);
      Peer peer{.local = is_local_ ? std::optional(localCaller(socket)) : std::nullopt,
                .place = room ? server_.places_ : nullptr};
      peer.socket = std::move(socket);
      serveConnection(server_.store_.loop, server_.gate_, std::move(peer));
    }
    const auto again = [self = shared_from_this()](auto... /*outcome*/) { self->acceptAll(); };
    if (errno == EAGAIN) {
      socket_.async_wait(boost::asio::posix::descriptor_base::wait_read, again);
    } else {
      // Out of descriptors, most likely.
      pause_ = server_.store_.loop.after(std::chrono::milliseconds(50), again);
    }
  }

  void close() {
    const std::lock_guard lock(mutex_);
    socket_.close();
  }

 private:
  Server& server_;
  std::mutex mutex_;
  boost::asio::posix::stream_descriptor socket_;
  bool is_local_;
  EventLoop::Timer pause_;
};

Server::Server(Store& store, Catalog& catalog, const Gate& gate, bool resident,
               std::optional<std::string> listen)
    : store_(store),
      catalog_(catalog),
      gate_(gate),
      resident_(resident),
      fixed_address_(std::move(listen)) {
  catalog.addReader(readApi);
  catalog.onApply([this](Commit& commit, const Definitions& previous, auto& /*changes*/) {
    follow(commit, previous);
  });
}

Server::~Server() {
  stop();
}

void Server::start() {
  makeRoomForConnections();
  const auto address =
      fixed_address_ ? fixed_address_ : catalog_.published()->part<ApiDefinition>().listen;
  if (resident_ && address) {
    serveTcp(listenOnTcp(*address));
  }
  const std::lock_guard lock(mutex_);
  local_ = std::make_shared<Listener>(*this, listenOnSiteSocket(store_.folder), true);
  local_->acceptAll();
}

// The new address is taken within the commit, so that one in use refuses the definitions.
void Server::follow(Commit& commit, const Definitions& previous) {
  const auto& address = catalog_.current()->part<ApiDefinition>().listen;
  if (resident_ && !fixed_address_ && address != previous.part<ApiDefinition>().listen) {
    const auto socket = std::make_shared<std::optional<ListeningSocket>>(
        address ? std::optional(listenOnTcp(*address)) : std::nullopt);
    commit.whenDurable([this, socket] { serveTcp(std::move(*socket)); });
  }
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
