// RabbitMQ in front of SQLite: persistent messages with confirms on a durable classic queue, in its
// native AMQP 0-9-1. The consumer posts a batch and then acknowledges all of it at once.
#include <amqp.h>
#include <amqp_tcp_socket.h>

#include <set>

#include "tests/bench/ledger.h"
#include "tests/bench/rabbit_server.h"
#include "tests/bench/system.h"

namespace daybook::bench {
namespace {

constexpr amqp_channel_t rabbit_channel = 1;

class RabbitConnection {
 public:
  explicit RabbitConnection(Port port) {
    require(amqp_socket_open(amqp_tcp_socket_new(*this), loopback_host, port) == AMQP_STATUS_OK &&
                amqp_login(*this, "/", 0, AMQP_DEFAULT_FRAME_SIZE, 0, AMQP_SASL_METHOD_PLAIN,
                           RabbitServer::user, RabbitServer::password)
                        .reply_type == AMQP_RESPONSE_NORMAL &&
                amqp_channel_open(*this, rabbit_channel) != nullptr,
            "cannot connect to RabbitMQ");
  }

  operator amqp_connection_state_t() const { return state_.get(); }

 private:
  std::unique_ptr<amqp_connection_state_t_, decltype(&amqp_destroy_connection)> state_{
      amqp_new_connection(), amqp_destroy_connection};
};

class RabbitSender : public Sender {
 public:
  explicit RabbitSender(Port port) : rabbit_(port) {
    require(amqp_confirm_select(rabbit_, rabbit_channel) != nullptr, "RabbitMQ gives no confirms");
  }

  void submit(std::span<const std::string> sales) override {
    const amqp_basic_properties_t persistent{._flags = AMQP_BASIC_DELIVERY_MODE_FLAG,
                                             .delivery_mode = AMQP_DELIVERY_PERSISTENT};
    std::set<std::uint64_t> unconfirmed;
    for (const std::string& json : sales) {
      require(
          amqp_basic_publish(rabbit_, rabbit_channel, amqp_empty_bytes, amqp_cstring_bytes("sales"),
                             0, 0, &persistent, amqp_cstring_bytes(json.c_str())) == AMQP_STATUS_OK,
          "cannot write to RabbitMQ");
      unconfirmed.insert(unconfirmed.end(), ++published_);
    }
    while (!unconfirmed.empty()) {
      amqp_method_t method{};
      require(amqp_simple_wait_method(rabbit_, rabbit_channel, AMQP_BASIC_ACK_METHOD, &method) ==
                  AMQP_STATUS_OK,
              "RabbitMQ did not confirm a sale");
      const auto& confirm = *static_cast<const amqp_basic_ack_t*>(method.decoded);
      unconfirmed.erase(confirm.multiple != 0 ? unconfirmed.begin()
                                              : unconfirmed.lower_bound(confirm.delivery_tag),
                        unconfirmed.upper_bound(confirm.delivery_tag));
    }
    amqp_maybe_release_buffers(rabbit_);
  }

 private:
  RabbitConnection rabbit_;
  std::uint64_t published_ = 0;
};

class RabbitPipeline : public Pipeline {
 public:
  RabbitPipeline(Port port, const std::filesystem::path& ledger, OnPosted on_posted)
      : port_(port), rabbit_(port), ledger_(ledger), on_posted_(std::move(on_posted)) {
    const amqp_bytes_t queue = amqp_cstring_bytes("sales");
    require(amqp_queue_delete(rabbit_, rabbit_channel, queue, 0, 0) != nullptr &&
                amqp_queue_declare(rabbit_, rabbit_channel, queue, 0, /*durable=*/1, 0, 0,
                                   amqp_empty_table) != nullptr &&
                amqp_basic_qos(rabbit_, rabbit_channel, 0, 2 * bulk_size, 0) != nullptr &&
                amqp_basic_consume(rabbit_, rabbit_channel, queue, amqp_empty_bytes, 0, 0, 0,
                                   amqp_empty_table) != nullptr,
            "cannot set up the queue");
  }

  std::unique_ptr<Sender> connect() override { return std::make_unique<RabbitSender>(port_); }

  std::size_t consume() override {
    std::size_t count = 0;
    std::uint64_t last_tag = 0;
    for (amqp_envelope_t envelope{}; count < bulk_size && receive(envelope, count == 0); ++count) {
      if (count == 0) {
        ledger_.begin();
      }
      const amqp_bytes_t body = envelope.message.body;
      ledger_.post(scanSale({static_cast<const char*>(body.bytes), body.len}));
      last_tag = envelope.delivery_tag;
      amqp_destroy_envelope(&envelope);
    }
    if (count > 0) {
      ledger_.commit();
      on_posted_(count);
      require(amqp_basic_ack(rabbit_, rabbit_channel, last_tag, /*multiple=*/1) == AMQP_STATUS_OK,
              "cannot write to RabbitMQ");
    }
    return count;
  }

  Totals totals() override { return ledger_.totals(); }

 private:
  bool receive(amqp_envelope_t& envelope, bool may_wait) {
    amqp_maybe_release_buffers(rabbit_);
    const timeval patience{0, may_wait ? 20'000 : 0};
    const amqp_rpc_reply_t reply = amqp_consume_message(rabbit_, &envelope, &patience, 0);
    require(reply.reply_type == AMQP_RESPONSE_NORMAL || reply.library_error == AMQP_STATUS_TIMEOUT,
            "cannot read from RabbitMQ");
    return reply.reply_type == AMQP_RESPONSE_NORMAL;
  }

  Port port_;
  RabbitConnection rabbit_;
  Ledger ledger_;
  OnPosted on_posted_;
};

class RabbitSystem : public System {
 public:
  explicit RabbitSystem(const std::filesystem::path& folder)
      : ledger_(folder / "ledger.db"), server_(folder / "rabbit") {}

  Tuning tuning() const override { return {.gathering = std::chrono::milliseconds(3)}; }

  std::unique_ptr<Pipeline> open(const Shape& /*shape*/, OnPosted on_posted) override {
    return std::make_unique<RabbitPipeline>(server_.port(), ledger_, std::move(on_posted));
  }

 private:
  std::filesystem::path ledger_;
  RabbitServer server_;
};

}  // namespace

std::unique_ptr<System> startRabbit(const std::filesystem::path& folder) {
  return std::make_unique<RabbitSystem>(folder);
}

}  // namespace daybook::bench
