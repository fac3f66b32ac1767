#include "engine/client/client.h"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "engine/client/line.h"
#include "engine/protocol/access.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

namespace http = boost::beast::http;
using Answer = http::response<http::string_body>;

std::string headOf(const protocol::WireRequest& request, const Endpoint& endpoint) {
  std::string head =
      fmt::format("{} {} HTTP/1.1\r\nHost: {}\r\nContent-Length: {}\r\n",
                  request.method == protocol::Method::get ? "GET" : "POST", request.target,
                  endpoint.url ? endpoint.url->authority() : "daybook", request.body.size());
  if (!endpoint.token.empty()) {
    head += fmt::format("Authorization: Bearer {}\r\n", endpoint.token);
  } else if (endpoint.is_console && !endpoint.url) {
    head += fmt::format("Authorization: {}\r\n", protocol::console_authorization);
  }
  return head + "\r\n";
}

Answer readAnswer(Line& line) {
  http::response_parser<http::string_body> parser;
  parser.body_limit(limits::file_bytes);
  parser.eager(true);
  for (std::string input; !parser.is_done();) {
    line.receive(input);
    boost::system::error_code error;
    input.erase(0, input.empty() ? 0 : parser.put(boost::asio::buffer(input), error));
    if (error && error != http::error::need_more) {
      fail(ErrorCode::unreachable, "the answer is not HTTP ({})", error.message());
    }
  }
  return parser.release();
}

// What answers at a URL may be a proxy, or some other server.
Error refusalIn(const Answer& answer) {
  try {
    return protocol::errorFromJson(answer.body());
  } catch (const std::exception&) {
    return {ErrorCode::unreachable,
            fmt::format("the answer, HTTP status {}, is not from Daybook", answer.result_int())};
  }
}

}  // namespace

Client::Client(const std::filesystem::path& site) : Client(Endpoint{.folder = site}) {}

Client::Client(Endpoint endpoint)
    : endpoint_(std::move(endpoint)), line_(std::make_unique<Line>()) {
  if (!std::ranges::all_of(endpoint_.token,
                           [](char letter) { return letter > ' ' && letter <= '~'; })) {
    fail(ErrorCode::invalid, "a token is one word of letters, digits and underscores");
  }
  if (!endpoint_.url) {
    line_->open(endpoint_);
  }
}

Client::~Client() = default;

std::string Client::exchange(protocol::WireRequest request) {
  Answer answer;
  try {
    // The engine closes TCP connections that are idle. Nothing is ever sent twice.
    if (endpoint_.url && !line_->isReady()) {
      line_->open(endpoint_);
    }
    std::string head = headOf(request, endpoint_);
    if (request.body.size() <= 8 * limits::kibibyte) {
      head += std::exchange(request.body, {});
    }
    // The engine may have refused before it read all, so its answer counts even after a failure.
    if (line_->send(head)) {
      line_->send(request.body);
    }
    answer = readAnswer(*line_);
  } catch (const Error&) {
    endpoint_.url ? line_->close() : line_->hangUp();
    throw;
  }
  if (endpoint_.url && !answer.keep_alive()) {
    line_->close();
  }
  if (answer.result() != http::status::ok) {
    throw refusalIn(answer);
  }
  return std::move(answer.body());
}

void Client::hangUp() {
  line_->hangUp();
}

std::optional<std::string> untrustedFingerprint(const Endpoint& endpoint) {
  return Line().probe(endpoint);
}

}  // namespace daybook
