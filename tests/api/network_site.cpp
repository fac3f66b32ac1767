#include "tests/api/network_site.h"

#include <arpa/inet.h>
#include <sys/socket.h>

namespace daybook::test {

Files servedShop(const std::string& api) {
  return Shop{.more = "[api]\nlisten = \"127.0.0.1:0\"\n" + api}.files();
}

std::string NetworkSite::token(Role role, const std::string& name) const {
  return call(protocol::AddToken{name.empty() ? std::string(nameOf(role)) : name, role}).token;
}

Endpoint NetworkSite::endpoint(std::string token) const {
  const protocol::AddressInfo address = call(protocol::GetAddress{});
  return {.url = SiteUrl::parse(address.url.value()),
          .token = std::move(token),
          .fingerprint = address.fingerprint.value_or("")};
}

double NetworkSite::metric(const std::string& series) const {
  const std::string text = client().exchange(protocol::encode(protocol::GetMetrics{}));
  const std::size_t at = text.find('\n' + series + ' ');
  return at == std::string::npos ? -1 : std::stod(text.substr(at + series.size() + 2));
}

std::string httpHead(std::string_view request, std::string_view token, std::size_t length,
                     std::string_view more) {
  return fmt::format("{} HTTP/1.1\r\nHost: test\r\nContent-Length: {}\r\n{}{}\r\n", request, length,
                     token.empty() ? "" : fmt::format("Authorization: Bearer {}\r\n", token), more);
}

RawHttp::RawHttp(const std::string& url)
    : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in address{
      .sin_family = AF_INET,
      .sin_port = htons(static_cast<std::uint16_t>(std::stoi(SiteUrl::parse(url).port))),
      .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const timeval patience{.tv_sec = 20};
  ::setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  if (::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    failWithErrno(ErrorCode::unreachable, url);
  }
}

bool RawHttp::send(std::string_view bytes) const {
  return ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

bool RawHttp::readMore() {
  std::array<char, 16384> part{};
  const ssize_t size = ::recv(socket_.get(), part.data(), part.size(), 0);
  if (size < 0 && errno == EAGAIN) {
    fail(ErrorCode::internal, "the engine neither answered nor hung up");
  }
  input_.append(part.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  return size > 0;
}

HttpAnswer RawHttp::read() {
  while (input_.find("\r\n\r\n") == std::string::npos) {
    if (!readMore()) {
      return {};
    }
  }
  HttpAnswer answer{std::stoi(input_.substr(9, 3)), input_.substr(0, input_.find("\r\n\r\n") + 4)};
  const std::size_t label = answer.head.find("Content-Length:");
  const std::size_t length =
      label == std::string::npos ? 0 : std::stoul(answer.head.substr(label + 15));
  while (input_.size() < answer.head.size() + length) {
    if (!readMore()) {
      return {};
    }
  }
  answer.body = input_.substr(answer.head.size(), length);
  input_.erase(0, answer.head.size() + length);
  return answer;
}

HttpAnswer RawHttp::ask(std::string_view request, std::string_view token, std::string_view body) {
  send(httpHead(request, token, body.size()).append(body));
  return read();
}

}  // namespace daybook::test
