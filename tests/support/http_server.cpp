#include "tests/support/http_server.h"

#include <netinet/in.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#include <array>
#include <atomic>
#include <csignal>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

#include "engine/values/descriptor.h"
#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook::test {
namespace {

using TlsContext = std::shared_ptr<SSL_CTX>;

TlsContext selfSigned(const std::filesystem::path& certificate_file) {
  const std::shared_ptr<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"),
                                      EVP_PKEY_free);
  const std::shared_ptr<X509> certificate(X509_new(), X509_free);
  X509_gmtime_adj(X509_getm_notBefore(certificate.get()), -60);
  X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 3600);
  X509_set_pubkey(certificate.get(), key.get());
  X509_NAME* name = X509_get_subject_name(certificate.get());
  X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("127.0.0.1"), -1, -1, 0);
  X509_set_issuer_name(certificate.get(), name);
  X509_sign(certificate.get(), key.get(), nullptr);

  const std::shared_ptr<BIO> file(BIO_new_file(certificate_file.c_str(), "w"), BIO_free);
  TlsContext context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  if (!file || PEM_write_bio_X509(file.get(), certificate.get()) != 1 ||
      SSL_CTX_use_certificate(context.get(), certificate.get()) != 1 ||
      SSL_CTX_use_PrivateKey(context.get(), key.get()) != 1) {
    fail(ErrorCode::internal, "cannot make the test server's certificate");
  }
  return context;
}

class ServedConnection {
 public:
  ServedConnection(int socket, SSL_CTX* tls) : stream_(BIO_new_socket(socket, BIO_NOCLOSE)) {
    if (tls != nullptr) {
      stream_ = BIO_push(BIO_new_ssl(tls, 0), stream_);
    }
  }
  ServedConnection(const ServedConnection&) = delete;
  ServedConnection& operator=(const ServedConnection&) = delete;
  ~ServedConnection() { BIO_free_all(stream_); }

  std::optional<HttpRequest> read() {
    std::size_t head_size = 0;
    while ((head_size = received_.find("\r\n\r\n")) == std::string::npos) {
      if (!receive()) {
        return std::nullopt;
      }
    }
    HttpRequest request = parseHead(std::string_view(received_).substr(0, head_size));
    received_.erase(0, head_size + 4);
    const auto length = request.headers.find("content-length");
    const std::size_t size = length == request.headers.end() ? 0 : std::stoul(length->second);
    while (received_.size() < size) {
      if (!receive()) {
        return std::nullopt;
      }
    }
    request.body = received_.substr(0, size);
    received_.erase(0, size);
    return request;
  }

  // Tells whether the connection stays open.
  bool write(const HttpAnswer& answer) {
    using enum HttpAnswer::Manner;
    if (answer.manner == silence || answer.manner == drop) {
      return answer.manner == silence;
    }
    std::string bytes =
        fmt::format("HTTP/1.1 {} \r\nContent-Length: {}\r\n", answer.status, answer.body.size());
    for (const auto& [name, value] : answer.headers) {
      bytes += fmt::format("{}: {}\r\n", name, value);
    }
    bytes.append("\r\n").append(answer.body, 0,
                                answer.body.size() / (answer.manner == whole ? 1 : 2));
    return BIO_write(stream_, bytes.data(), static_cast<int>(bytes.size())) > 0 &&
           answer.manner == whole;
  }

 private:
  static HttpRequest parseHead(std::string_view head) {
    const auto lines = split(head, '\n');
    const auto words = split(lines.front(), ' ');
    HttpRequest request{.method = std::string(words.at(0)), .target = std::string(words.at(1))};
    for (std::size_t at = 1; at < lines.size(); ++at) {
      const std::size_t colon = lines[at].find(':');
      request.headers[lowerCase(lines[at].substr(0, colon))] = trimmed(lines[at].substr(colon + 1));
    }
    return request;
  }

  bool receive() {
    std::array<char, 16384> buffer{};
    std::size_t count = 0;
    BIO_read_ex(stream_, buffer.data(), buffer.size(), &count);
    received_.append(buffer.data(), count);
    return count > 0;
  }

  BIO* stream_;
  std::string received_;
};

HttpServer::Handler inTurn(std::vector<HttpAnswer> answers) {
  return [all = std::move(answers), next = std::make_shared<std::atomic<std::size_t>>()](
             const HttpRequest&) { return all.at(std::min((*next)++, all.size() - 1)); };
}

}  // namespace

struct HttpServer::State {
  void acceptAll() {
    // The connections' threads inherit this, and so survive a client that hangs up.
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);
    for (int number = 1;; ++number) {
      const auto socket =
          std::make_shared<Descriptor>(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
      if (!*socket) {
        return;
      }
      sockets.emplace_back(socket);
      threads.emplace_back([this, socket, number] { serve(socket->get(), number); });
    }
  }

  void serve(int socket, int number) {
    ServedConnection connection(socket, tls.get());
    while (auto request = connection.read()) {
      request->connection = number;
      {
        const std::scoped_lock lock(mutex);
        requests.push_back(*request);
      }
      if (!connection.write(handler(*request))) {
        break;
      }
    }
  }

  Handler handler;
  TlsContext tls;
  Descriptor listener{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  Descriptor port_keeper{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  int port = 0;
  std::mutex mutex;
  std::vector<HttpRequest> requests;
  // The acceptor's own, until it has ended.
  std::vector<std::weak_ptr<Descriptor>> sockets;
  std::list<std::jthread> threads;
  std::jthread acceptor;
};

HttpServer::HttpServer(Handler handler, const std::filesystem::path& certificate_file)
    : state_(std::make_unique<State>()) {
  state_->handler = std::move(handler);
  if (!certificate_file.empty()) {
    state_->tls = selfSigned(certificate_file);
  }
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int on = 1;
  for (const int socket : {state_->port_keeper.get(), state_->listener.get()}) {
    if (setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        bind(socket, generic, size) != 0 || getsockname(socket, generic, &size) != 0) {
      failWithErrno(ErrorCode::internal, "cannot bind the test server");
    }
  }
  if (listen(state_->listener.get(), SOMAXCONN) != 0) {
    failWithErrno(ErrorCode::internal, "cannot start the test server");
  }
  state_->port = ntohs(address.sin_port);
  state_->acceptor = std::jthread([this] { state_->acceptAll(); });
}

HttpServer::HttpServer(std::vector<HttpAnswer> answers) : HttpServer(inTurn(std::move(answers))) {}

HttpServer::~HttpServer() {
  stopListening();
  for (const auto& each : state_->sockets) {
    if (const auto socket = each.lock()) {
      shutdown(socket->get(), SHUT_RDWR);
    }
  }
}

std::string HttpServer::url(const std::string& target) const {
  return fmt::format("{}://127.0.0.1:{}{}", state_->tls ? "https" : "http", state_->port, target);
}

std::vector<HttpRequest> HttpServer::requests() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->requests;
}

void HttpServer::stopListening() {
  shutdown(state_->listener.get(), SHUT_RDWR);
  state_->acceptor = {};
}

}  // namespace daybook::test
