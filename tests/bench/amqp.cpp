#include "tests/bench/amqp.h"

#include <proton/connection.hpp>
#include <proton/container.hpp>
#include <proton/delivery.hpp>
#include <proton/message.hpp>
#include <proton/messaging_handler.hpp>
#include <proton/receiver_options.hpp>
#include <proton/sender_options.hpp>
#include <proton/source_options.hpp>
#include <proton/target_options.hpp>
#include <proton/tracker.hpp>

namespace daybook::bench {
namespace {

class Filler final : public proton::messaging_handler {
 public:
  Filler(SaleMaker& maker, std::int64_t count)
      : maker_(maker), unsent_(count), unaccepted_(count) {}

 private:
  void on_sendable(proton::sender& sender) override {
    for (std::string json; unsent_ > 0 && sender.credit() > 0; --unsent_) {
      maker_.next(json);
      proton::message message(json);
      message.durable(true);
      sender.send(message);
    }
  }

  void on_tracker_accept(proton::tracker& tracker) override {
    if (--unaccepted_ == 0) {
      tracker.connection().close();
    }
  }

  SaleMaker& maker_;
  std::int64_t unsent_;
  std::int64_t unaccepted_;
};

class Drainer final : public proton::messaging_handler {
 public:
  explicit Drainer(std::int64_t count) : left_(count) {}

 private:
  // All the credit at once, so that the broker never waits for more.
  void on_receiver_open(proton::receiver& receiver) override {
    receiver.add_credit(static_cast<std::uint32_t>(left_));
  }

  void on_message(proton::delivery& delivery, proton::message& /*message*/) override {
    delivery.accept();
    if (--left_ == 0) {
      delivery.container().stop();
    }
  }

  void on_transport_error(proton::transport& transport) override {
    if (left_ > 0) {
      messaging_handler::on_transport_error(transport);
    }
  }

  std::int64_t left_;
};

}  // namespace

void fillQueue(const std::string& url, const std::string& address, SaleMaker& maker,
               std::int64_t count) {
  Filler filler(maker, count);
  proton::container container(filler);
  proton::target_options target;
  target.address(address).durability_mode(proton::target::CONFIGURATION);
  container.open_sender(url, proton::sender_options().target(target));
  container.run();
}

void drainQueue(const std::string& url, const std::string& address, std::int64_t count) {
  Drainer drainer(count);
  proton::container container(drainer);
  proton::source_options source;
  source.address(address).durability_mode(proton::source::CONFIGURATION);
  container.open_receiver(url, proton::receiver_options().source(source).credit_window(0));
  container.run();
}

}  // namespace daybook::bench
