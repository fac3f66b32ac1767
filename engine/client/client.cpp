#include "engine/client/client.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <sys/socket.h>

#include "engine/protocol/site_socket.h"
#include "engine/values/limits.h"

namespace daybook {

namespace http = boost::beast::http;
using Local = boost::asio::local::stream_protocol;

struct Client::Connection {
  boost::asio::io_context context{1};
  Local::socket socket{context};
  boost::beast::flat_buffer buffer;
};

Client::Client(const std::filesystem::path& site) : connection_(std::make_unique<Connection>()) {
  const protocol::SiteSocket place(site);
  connection_->socket.assign(Local(), ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  boost::system::error_code error;
  connection_->socket.connect(place.address(), error);
  if (error) {
    fail(ErrorCode::unreachable, "no engine answers at {}: {}", site.string(), error.message());
  }
  // Beast reads no more at once than the buffer has room for.
  connection_->buffer.reserve(64 * limits::kibibyte);
}

Client::~Client() = default;

std::string Client::exchange(protocol::WireRequest request) {
  http::request<http::string_body> message(
      request.method == protocol::Method::get ? http::verb::get : http::verb::post, request.target,
      11, std::move(request.body));
  message.set(http::field::host, "daybook");
  message.prepare_payload();

  boost::system::error_code error;
  http::response_parser<http::string_body> answer;
  answer.body_limit(limits::file_bytes);
  http::write(connection_->socket, message, error);
  // The engine may have refused before it read all, so its answer counts even after a failure.
  http::read(connection_->socket, connection_->buffer, answer, error);
  if (error) {
    hangUp();
    fail(ErrorCode::unreachable, "the engine stopped answering ({})", error.message());
  }
  if (answer.get().result() != http::status::ok) {
    throw protocol::errorFromJson(answer.get().body());
  }
  return std::move(answer.get().body());
}

void Client::hangUp() {
  ::shutdown(connection_->socket.native_handle(), SHUT_RDWR);
}

}  // namespace daybook
