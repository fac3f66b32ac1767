#include "engine/api/connection.h"

#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/beast/http/string_body.hpp>
#include <spdlog/spdlog.h>

#include "engine/values/limits.h"

namespace daybook {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Failure = boost::system::error_code;
using Stream = asio::generic::stream_protocol;

constexpr std::uint32_t head_bytes = 16 * limits::kibibyte;
constexpr std::size_t small_read = 4 * limits::kibibyte;
constexpr std::size_t large_read = 256 * limits::kibibyte;
// Closing with bytes unread would reset the connection, and the refusal might be lost.
constexpr std::chrono::seconds linger_time{2};

// It has one operation outstanding at a time, so it needs no lock.
class Connection final : public Exchange, public std::enable_shared_from_this<Connection> {
 public:
  Connection(EventLoop& loop, const Gate& gate, Peer peer)
      : loop_(loop),
        gate_(gate),
        socket_(loop.context(), Stream(AF_UNSPEC, 0), peer.socket.release()),
        peer_(std::move(peer)) {
    socket_.non_blocking(true);
  }

  void nextRequest() {
    parser_.emplace();
    parser_->header_limit(head_bytes);
    parser_->body_limit(limits::body_bytes);
    admitted_ = false;
    // What is in the buffer already must not be answered from within the last answer.
    if (buffer_.size() == 0) {
      read();
    } else {
      loop_.defer([self = shared_from_this()] { self->parse(); });
    }
  }

  const protocol::Caller& caller() const override { return pass_.caller; }
  void keepWhileConnected(std::shared_ptr<void> thing) override {
    kept_.push_back(std::move(thing));
  }
  void answer(std::string_view json) override { respond(200, json); }

  void refuse(const Error& error) override {
    if (error.code() == ErrorCode::internal) {
      spdlog::error("a request failed: {}", printable(error.what()));
    }
    respond(httpStatusOf(error.code()), protocol::errorJson(error));
  }

 private:
  void read() {
    socket_.async_read_some(buffer_.prepare(admitted_ ? large_read : small_read),
                            [self = shared_from_this()](const Failure& failure, std::size_t size) {
                              if (!failure) {
                                self->buffer_.commit(size);
                                self->parse();
                              }
                            });
  }

  // Gives the parser all that it can take now.
  void feedParser() {
    Failure failure;
    parser_->eager(parser_->is_header_done());
    if (!parser_->is_done() && buffer_.size() > 0) {
      buffer_.consume(parser_->put(buffer_.data(), failure));
    }
    if (failure == http::error::body_limit) {
      fail(ErrorCode::too_large, "a request's body may be 64 MiB at most");
    }
    if (failure == http::error::header_limit || buffer_.size() > large_read + head_bytes) {
      fail(ErrorCode::too_large, "a request's headers may be 16 KiB at most");
    }
    if (failure && failure != http::error::need_more) {
      fail(ErrorCode::usage, "not valid HTTP: {}", failure.message());
    }
  }

  void admit() {
    const auto& head = parser_->get();
    if (!peer_.place) {
      fail(ErrorCode::unavailable, "there may be {} connections at most",
           grouped(limits::connections));
    }
    pass_ = gate_.admit({head.method_string(), head.target(), head[http::field::authorization],
                         peer_.local ? &*peer_.local : nullptr});
    admitted_ = true;
  }

  void parse() {
    try {
      feedParser();
      if (parser_->is_header_done() && !admitted_) {
        // A small body has come with its head, and must be gone even if the request is refused.
        feedParser();
        admit();
        if (!parser_->is_done() &&
            equalIgnoringCase(parser_->get()[http::field::expect], "100-continue")) {
          output_ = "HTTP/1.1 100 Continue\r\n\r\n";
          write(&Connection::read);
          return;
        }
      }
      if (!parser_->is_done()) {
        read();
        return;
      }
      pass_.operation->handle(pass_.parameters, std::move(parser_->get().body()),
                              shared_from_this());
    } catch (const std::exception&) {
      refuse(currentError());
    }
  }

  void respond(int status, std::string_view json) {
    const bool goes_on = parser_->is_done() && parser_->keep_alive() && peer_.place;
    const std::string_view reason = http::obsolete_reason(static_cast<http::status>(status));
    output_.assign("HTTP/1.1 ");
    appendInteger(output_, status);
    output_.append(" ").append(reason).append(
        "\r\nContent-Type: application/json\r\nContent-Length: ");
    appendInteger(output_, std::ssize(json));
    output_ += status == 401 ? "\r\nWWW-Authenticate: Bearer" : "";
    output_ += status == 503 ? "\r\nRetry-After: 1" : "";
    output_ += goes_on ? "" : "\r\nConnection: close";
    output_ += goes_on && parser_->get().version() < 11 ? "\r\nConnection: keep-alive" : "";
    output_.append("\r\n\r\n").append(parser_->get().method() == http::verb::head ? "" : json);
    write(goes_on ? &Connection::nextRequest : &Connection::close);
  }

  // Nearly every answer fits the socket's buffer, and then needs no turn of the loop.
  void write(void (Connection::*then)()) {
    Failure failure;
    const std::size_t sent = socket_.write_some(asio::buffer(output_), failure);
    if (sent == output_.size()) {
      (this->*then)();
      return;
    }
    asio::async_write(socket_, asio::buffer(output_) + sent,
                      [self = shared_from_this(), then](const Failure& late, std::size_t /*size*/) {
                        std::string().swap(self->output_);
                        if (!late) {
                          ((*self).*then)();
                        }
                      });
  }

  void close() {
    Failure ignored;
    socket_.shutdown(Stream::socket::shutdown_send, ignored);
    linger_ = loop_.after(linger_time, [weak = weak_from_this()] {
      if (const auto self = weak.lock()) {
        ::shutdown(self->socket_.native_handle(), SHUT_RDWR);
        self->lingered_ = true;
      }
    });
    discardInput();
  }

  void discardInput() {
    socket_.async_read_some(
        buffer_.prepare(large_read),
        [self = shared_from_this()](const Failure& failure, std::size_t /*size*/) {
          if (!failure && !self->lingered_) {
            self->discardInput();
          }
        });
  }

  EventLoop& loop_;
  const Gate& gate_;
  Stream::socket socket_;
  Peer peer_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  bool admitted_ = false;
  Gate::Pass pass_;
  std::string output_;
  std::vector<std::shared_ptr<void>> kept_;
  EventLoop::Timer linger_;
  std::atomic<bool> lingered_ = false;
};

}  // namespace

void serveConnection(EventLoop& loop, const Gate& gate, Peer peer) {
  std::make_shared<Connection>(loop, gate, std::move(peer))->nextRequest();
}

}  // namespace daybook
