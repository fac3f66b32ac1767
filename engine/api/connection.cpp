#include "engine/api/connection.h"

#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/beast/http/string_body.hpp>
#include <spdlog/spdlog.h>

#include "engine/tls/session.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Failure = boost::system::error_code;
using Stream = asio::generic::stream_protocol;
using Stopwatch = std::chrono::steady_clock;

constexpr std::uint32_t head_bytes = 16 * limits::kibibyte;
constexpr std::size_t small_read = 4 * limits::kibibyte;
constexpr std::size_t large_read = 64 * limits::kibibyte;
constexpr char tls_handshake = 0x16;
constexpr std::string_view json_type = "application/json";
// Closing with bytes unread would reset the connection, and the refusal might be lost.
constexpr std::chrono::seconds linger_time{2};

// At the slowest pace that is put up with, about 8 KiB a second.
std::chrono::microseconds timeFor(std::size_t bytes) {
  return std::chrono::microseconds(bytes * 125);
}

void giveBack(std::string& memory) {
  memory.clear();
  memory.shrink_to_fit();
}

Error overloaded() {
  return {ErrorCode::unavailable, "the engine has too many large requests in hand; try again"};
}

// It has one operation outstanding at a time, so it needs no lock.
class Connection final : public Exchange, public std::enable_shared_from_this<Connection> {
 public:
  Connection(Reception& reception, Peer peer)
      : reception_(reception),
        socket_(reception.loop.context(), Stream(AF_UNSPEC, 0), peer.socket.release()),
        place_(reception.roster, socket_.native_handle(), std::move(peer.address)),
        local_(std::move(peer.local)),
        offered_tls_(std::move(peer.tls)) {
    socket_.non_blocking(true);
  }

  void nextRequest() {
    parser_.emplace();
    parser_->header_limit(head_bytes);
    parser_->body_limit(limits::body_bytes);
    stage_ = Stage::idle;
    pass_.operation = nullptr;
    place_.hold(0);
    const Patience patience = place_.patience();
    allow(place_.standing() == Roster::Standing::known ? patience.idle : patience.request);
    if (buffer_.size() > 0) {
      // What is in the buffer already must not be answered from within the last answer.
      reception_.loop.defer([self = shared_from_this()] { self->parse(0); });
      return;
    }
    if (buffer_.capacity() > head_bytes) {
      buffer_.shrink_to_fit();
      giveBack(plain_);
    }
    read();
  }

  const protocol::Caller& caller() const override { return pass_.caller; }
  std::string_view address() const override { return place_.address(); }
  void vouch() override { place_.becomeKnown(); }
  void keepWhileConnected(std::shared_ptr<void> thing) override {
    kept_.push_back(std::move(thing));
  }

  void answer(std::string_view body) override {
    // Only a query can be refused after the fact.
    if (pass_.operation->route.method == protocol::Method::get && body.size() > large_read &&
        !place_.hasRoomFor(body.size())) {
      refuse(overloaded());
    } else {
      respond(200, pass_.operation->signature.media_type, body);
    }
  }

  void refuse(const Error& error) override {
    if (error.code() == ErrorCode::internal) {
      spdlog::error("a request failed: {}", printable(error.what()));
    }
    respond(httpStatusOf(error.code()), json_type, protocol::errorJson(error));
  }

 private:
  enum class Stage { idle, head, body, answer };
  using Step = void (Connection::*)();

  // The owner may take any time.
  void allow(Stopwatch::duration time) {
    place_.cutOffAt(local_ ? Roster::Moment::max() : Stopwatch::now() + time);
  }

  void read() {
    socket_.async_read_some(buffer_.prepare(stage_ == Stage::body ? large_read : small_read),
                            [self = shared_from_this()](const Failure& failure, std::size_t size) {
                              if (!failure && !self->place_.wasCutOff()) {
                                self->take(size);
                              }
                            });
  }

  void take(std::size_t size) {
    const std::string_view input(static_cast<const char*>(buffer_.prepare(size).data()), size);
    if (offered_tls_) {
      const tls::Context context = *std::exchange(offered_tls_, std::nullopt);
      if (input.front() != tls_handshake) {
        refuse({ErrorCode::usage, "this address takes https, not http"});
        return;
      }
      tls_.emplace(context);
    }
    if (!tls_) {
      buffer_.commit(size);
      parse(size);
      return;
    }
    plain_.clear();
    try {
      tls_->receive(input, plain_);
    } catch (const Error&) {
      // An alert, which tells the peer why.
      tls_->takeOutput(output_);
      transmit(&Connection::linger);
      return;
    }
    buffer_.commit(asio::buffer_copy(buffer_.prepare(plain_.size()), asio::buffer(plain_)));
    if (tls_->hasOutput()) {
      tls_->takeOutput(output_);
      transmit(&Connection::parseDecrypted);
    } else {
      parseDecrypted();
    }
  }

  void parseDecrypted() { parse(plain_.size()); }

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
    if (failure == http::error::header_limit || buffer_.size() > large_read + 2UL * head_bytes) {
      fail(ErrorCode::too_large, "a request's headers may be 16 KiB at most");
    }
    if (failure && failure != http::error::need_more) {
      fail(ErrorCode::usage, "not valid HTTP: {}", failure.message());
    }
  }

  void admit() {
    const auto& head = parser_->get();
    pass_ = reception_.gate.admit({head.method_string(), head.target(),
                                   head[http::field::authorization], local_ ? &*local_ : nullptr});
    if (pass_.operation->route.right != protocol::Right::none &&
        !place_.becomeKnown(pass_.caller.name)) {
      turned_away_ = true;
      fail(ErrorCode::unavailable, "there may be {} connections at most",
           grouped(limits::connections));
    }
  }

  void checkRoom(std::size_t bytes) const {
    if (bytes > pass_.body_bytes) {
      fail(ErrorCode::too_large, "the body of this request may be {} KiB at most",
           grouped(static_cast<std::int64_t>(pass_.body_bytes / limits::kibibyte)));
    }
    if (!place_.hasRoomFor(bytes)) {
      throw overloaded();
    }
  }

  // Each part of a body buys time by its size, so neither a trickle nor a stall lasts.
  void keepTime(std::size_t arrived) {
    if (stage_ == Stage::idle) {
      stage_ = Stage::head;
      began_ = Stopwatch::now();
      place_.cutOffAt(local_ ? Roster::Moment::max() : began_ + place_.patience().request);
    } else if (stage_ == Stage::body && !local_) {
      place_.cutOffAt(std::min<Roster::Moment>(place_.deadline() + timeFor(arrived),
                                               Stopwatch::now() + place_.patience().request));
    }
  }

  void parse(std::size_t arrived) {
    try {
      keepTime(arrived);
      feedParser();
      if (!parser_->is_header_done()) {
        read();
        return;
      }
      const bool just_begun = std::exchange(stage_, Stage::body) == Stage::head;
      if (just_begun) {
        // A small body has come with its head, and must be gone even if the request is refused.
        feedParser();
        admit();
        checkRoom(parser_->content_length().value_or(0));
      }
      // What was only announced takes nothing from the others.
      checkRoom(parser_->get().body().size());
      place_.hold(parser_->get().body().size());
      if (parser_->is_done()) {
        if (!just_begun) {
          // Its token may have been revoked meanwhile.
          admit();
        }
        stage_ = Stage::answer;
        place_.cutOffAt(Roster::Moment::max());
        pass_.operation->handle(pass_.parameters, std::move(parser_->get().body()),
                                shared_from_this());
      } else if (just_begun &&
                 equalIgnoringCase(parser_->get()[http::field::expect], "100-continue")) {
        output_ = "HTTP/1.1 100 Continue\r\n\r\n";
        write(&Connection::read);
      } else {
        read();
      }
    } catch (const std::exception&) {
      refuse(currentError());
    }
  }

  void respond(int status, std::string_view type, std::string_view body) {
    reception_.meter.count(status);
    if (stage_ == Stage::answer) {
      reception_.meter.time(pass_.index, Stopwatch::now() - began_);
    }
    stage_ = Stage::answer;
    giveBack(parser_->get().body());
    const bool goes_on = parser_->is_done() && parser_->keep_alive() && !turned_away_;
    const std::string_view reason = http::obsolete_reason(static_cast<http::status>(status));
    output_.assign("HTTP/1.1 ");
    appendInteger(output_, status);
    output_.append(" ").append(reason).append("\r\nContent-Type: ").append(type);
    output_.append("\r\nContent-Length: ");
    appendInteger(output_, std::ssize(body));
    output_ += status == 401 ? "\r\nWWW-Authenticate: Bearer" : "";
    output_ += status == 503 ? "\r\nRetry-After: 1" : "";
    output_ += goes_on ? "" : "\r\nConnection: close";
    output_ += goes_on && parser_->get().version() < 11 ? "\r\nConnection: keep-alive" : "";
    output_.append("\r\n\r\n").append(parser_->get().method() == http::verb::head ? "" : body);
    write(goes_on ? &Connection::nextRequest : &Connection::close);
  }

  void write(Step then) {
    if (tls_) {
      try {
        tls_->send(output_);
      } catch (const Error&) {
        then = &Connection::linger;
      }
      tls_->takeOutput(output_);
    }
    transmit(then);
  }

  // Nearly every answer fits the socket's buffer, and then needs no turn of the loop.
  void transmit(Step then) {
    Failure failure;
    const std::size_t sent = socket_.write_some(asio::buffer(output_), failure);
    if (sent == output_.size()) {
      if (sent > large_read) {
        giveBack(output_);
      }
      (this->*then)();
      return;
    }
    if (stage_ == Stage::answer) {
      place_.hold(output_.size());
    }
    asio::async_write(
        socket_, asio::buffer(output_) + sent,
        [this](const Failure& late, std::size_t /*so_far*/) {
          if (stage_ == Stage::answer) {
            allow(place_.patience().idle);
          }
          return late ? 0 : large_read;
        },
        [self = shared_from_this(), then](const Failure& late, std::size_t /*size*/) {
          giveBack(self->output_);
          if (!late) {
            ((*self).*then)();
          }
        });
  }

  void close() {
    if (tls_) {
      tls_->sayGoodbye();
      tls_->takeOutput(output_);
      transmit(&Connection::linger);
    } else {
      linger();
    }
  }

  void linger() {
    Failure ignored;
    socket_.shutdown(Stream::socket::shutdown_send, ignored);
    place_.hold(0);
    place_.cutOffAt(Stopwatch::now() + linger_time);
    buffer_.clear();
    discardInput();
  }

  void discardInput() {
    socket_.async_read_some(
        buffer_.prepare(head_bytes),
        [self = shared_from_this()](const Failure& failure, std::size_t /*size*/) {
          if (!failure && !self->place_.wasCutOff()) {
            self->discardInput();
          }
        });
  }

  Reception& reception_;
  Stream::socket socket_;
  Roster::Place place_;
  std::optional<protocol::Caller> local_;
  // Until the first bytes have come.
  std::optional<tls::Context> offered_tls_;
  std::optional<tls::Session> tls_;
  std::string plain_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  Stage stage_ = Stage::idle;
  Stopwatch::time_point began_;
  bool turned_away_ = false;
  Gate::Pass pass_;
  std::string output_;
  std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace

void serveConnection(Reception& reception, Peer peer) {
  std::make_shared<Connection>(reception, std::move(peer))->nextRequest();
}

}  // namespace daybook
