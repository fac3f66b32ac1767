#include "engine/broker/broker_carrier.h"

#include <deque>

#include "engine/books/sha256.h"

namespace daybook::broker {
namespace {

using namespace std::chrono_literals;
using polling::TurnResult;
using Give = polling::Turn::Give;

// Sales that come one by one share a packet.
constexpr Duration packet_gathering = 20ms;
constexpr Duration outage_glance = 250ms;
// A single poll takes the queue for empty once nothing has come for this long.
constexpr Duration quiet_time = 400ms;
constexpr Duration longest_poll = 60s;

class BrokerCarrier final : public polling::Carrier {
 public:
  BrokerCarrier(Store& store, polling::Links& links, const polling::LinkDefinition& link,
                std::string_view own_site, const Brokers& brokers)
      : Carrier(store, links, link),
        connection_(brokers.find(link.address)),
        outward_(queueOf(own_site, link.name)),
        inward_(queueOf(link.name, own_site)) {}

  void poll(Task done) override {
    listen();
    // However the steps end, even by a stop, the last of them lets go of this.
    const std::shared_ptr<void> round(nullptr, [done](void* /*none*/) { done(); });
    awaitQuiet(std::chrono::steady_clock::now() + longest_poll, round);
  }

  void start() override {
    listen();
    keepSending(Give::always, 0);
  }

  void stop() override {
    Carrier::stop();
    const std::lock_guard lock(mutex_);
    if (subscription_) {
      connection_->unsubscribe(subscription_);
    }
  }

 private:
  using Then = std::function<void(bool worked)>;

  std::string queueOf(std::string_view from, std::string_view to) const {
    return connection_ ? fmt::format("{}{}@{}", connection_->definition().link_prefix, from, to)
                       : "";
  }

  void listen() {
    const std::lock_guard lock(mutex_);
    if (subscription_ || stopped()) {
      return;
    }
    subscription_ =
        std::make_shared<Subscription>(inward_, [this, weak = weak_from_this()](Incoming incoming) {
          if (const auto alive = weak.lock()) {
            arrive(std::move(incoming));
          }
        });
    connection_->subscribe(subscription_);
    connection_->start();
  }

  void arrive(Incoming incoming) {
    std::unique_lock lock(mutex_);
    arrived_.push_back(std::move(incoming));
    if (!std::exchange(taking_, true)) {
      lock.unlock();
      takeNext();
    }
  }

  // A packet that cannot be taken is accepted too: its sender will send what it held again.
  void takeNext() {
    std::unique_lock lock(mutex_);
    last_taken_ = std::chrono::steady_clock::now();
    taking_ = !arrived_.empty() && !stopped();
    if (!taking_) {
      lock.unlock();
      send({.give = Give::news_or_answer}, [](bool /*worked*/) {});
      return;
    }
    Incoming incoming = std::move(arrived_.front());
    arrived_.pop_front();
    lock.unlock();
    take({.incoming = std::move(incoming.body)},
         [this, receipt = incoming.receipt](const std::optional<TurnResult>& result) {
           connection_->accept({receipt});
           heard_ = true;
           if (result) {
             setFault(std::nullopt);
             send_failed_ = false;
           }
           takeNext();
         });
  }

  // Sends until there is no more news. Each packet waits for the broker to accept the one before.
  void send(polling::Turn turn, const Then& then) {
    if (stopped()) {
      then(false);
      return;
    }
    take(std::move(turn), [this, then](const std::optional<TurnResult>& result) {
      if (!result || !result->outgoing) {
        then(result.has_value());
        return;
      }
      const auto sent = [this, self = shared_from_this(), then, advances = result->advances](
                            Fate fate, const std::string& why) {
        noteSent(fate == Fate::accepted
                     ? std::nullopt
                     : std::optional(fmt::format("the broker {}: {}", link().address, why)));
        if (fate == Fate::accepted && advances) {
          later(packet_gathering, [this, then] { send({.give = Give::news}, then); });
        } else {
          then(fate == Fate::accepted);
        }
      };
      connection_->send(
          std::make_shared<Sending>(Outgoing{.address = outward_,
                                             .id = hexadecimal(randomBytes(16)),
                                             .content_type = "application/octet-stream",
                                             .body = *result->outgoing,
                                             .binary = true},
                                    sent));
    });
  }

  // Sending well does not clear the fault of a packet that could not be opened.
  void noteSent(const std::optional<std::string>& fault) {
    if (send_failed_.exchange(fault.has_value()) || fault) {
      setFault(fault);
    }
  }

  // Tells whether the broker is out of reach.
  bool noteOutage() {
    const protocol::BrokerStatus status = connection_->status();
    if (status.state == protocol::BrokerState::down) {
      noteSent(describeTrouble(status));
    }
    return status.state == protocol::BrokerState::down;
  }

  // After a failure it asks at once, since the peer may have missed a packet. To a silent peer it
  // beats ever more rarely, or the beats would pile up in the queue.
  void keepSending(Give give, std::int64_t unanswered) {
    if (stopped() || noteOutage()) {
      later(outage_glance, [this] { keepSending(Give::always, 0); });
      return;
    }
    const Duration wait = std::max(link().every, backOff(link().every, unanswered / 4));
    send({.give = give, .wait = wait}, [this, unanswered](bool worked) {
      const std::int64_t now = heard_.exchange(false) || !worked ? 0 : unanswered + 1;
      later(worked ? 0ms : std::min(link().every, Duration(2s)),
            [this, worked, now] { keepSending(worked ? Give::news : Give::always, now); });
    });
  }

  void awaitQuiet(std::chrono::steady_clock::time_point deadline,
                  const std::shared_ptr<void>& round) {
    if (stopped() || noteOutage()) {
      return;
    }
    std::unique_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    const bool quiet = !taking_ && now - last_taken_ >= quiet_time &&
                       connection_->timeAttached(*subscription_) >= quiet_time;
    lock.unlock();
    if (quiet || now > deadline) {
      send({.give = Give::always}, [round](bool /*worked*/) {});
    } else {
      later(50ms, [this, deadline, round] { awaitQuiet(deadline, round); });
    }
  }

  const std::shared_ptr<Connection> connection_;
  const std::string outward_;
  const std::string inward_;
  std::atomic<bool> heard_ = false;
  std::atomic<bool> send_failed_ = false;

  std::mutex mutex_;
  std::shared_ptr<Subscription> subscription_;
  std::deque<Incoming> arrived_;
  bool taking_ = false;
  std::chrono::steady_clock::time_point last_taken_;
};

}  // namespace

std::shared_ptr<polling::Carrier> brokerCarrier(Store& store, polling::Links& links,
                                                const polling::LinkDefinition& link,
                                                std::string_view own_site, const Brokers& brokers) {
  return std::make_shared<BrokerCarrier>(store, links, link, own_site, brokers);
}

}  // namespace daybook::broker
