#include "engine/broker/connection.h"

#include <spdlog/spdlog.h>

#include <random>

#include "engine/broker/conversation.h"

namespace daybook::broker {
namespace {

using namespace std::chrono_literals;
using protocol::BrokerState;

constexpr Duration first_pause = 100ms;
constexpr Duration longest_pause = 10s;
constexpr Duration time_to_close = 2s;

// So that a thousand sites do not all come back in the same moment.
Duration spread(Duration pause) {
  std::random_device random;
  return Duration(std::uniform_int_distribution(pause.count() / 2, pause.count())(random));
}

}  // namespace

Connection::Connection(Store& store, BrokerDefinition definition, Task changed)
    : store_(store), definition_(std::move(definition)), changed_(std::move(changed)) {
  mailbox_->status = {.name = definition_.name, .url = definition_.url, .since = store.clock.now()};
}

Connection::~Connection() {
  close();
  awaitClosed();
}

void Connection::start() {
  const std::lock_guard lock(mailbox_->mutex);
  if (mailbox_->status.state == BrokerState::idle && !mailbox_->closing) {
    thread_ = std::thread([this] { keepConnected(); });
    mailbox_->status.state = BrokerState::connecting;
    mailbox_->status.since = store_.clock.now();
  }
}

void Connection::keepConnected() {
  Duration pause = first_pause;
  std::unique_lock lock(mailbox_->mutex);
  do {
    lock.unlock();
    const auto began = std::chrono::steady_clock::now();
    try {
      converse(store_, definition_, mailbox_, [this](const auto& trouble) { noteChange(trouble); });
    } catch (const std::exception& error) {
      noteChange(error.what());
    }
    // A broker that lets it in and throws it out again is backed off from too.
    const bool lasted = std::chrono::steady_clock::now() - began > longest_pause;
    pause = lasted ? first_pause : std::min(2 * pause, longest_pause);
    lock.lock();
  } while (!mailbox_->changed.wait_for(lock, spread(pause), [this] { return mailbox_->closing; }));
  mailbox_->closed = true;
  mailbox_->changed.notify_all();
}

void Connection::noteChange(const std::optional<std::string>& trouble) {
  std::unique_lock lock(mailbox_->mutex);
  protocol::BrokerStatus& status = mailbox_->status;
  const BrokerState state = trouble ? BrokerState::down : BrokerState::connected;
  if (!trouble) {
    spdlog::info("connected to the broker {}", status.name);
  } else if (trouble != status.trouble && !mailbox_->closing) {
    spdlog::warn("the broker {} is out of reach: {}", status.name, *trouble);
  }
  status.since = std::exchange(status.state, state) == state ? status.since : store_.clock.now();
  status.trouble = trouble;
  std::vector<std::shared_ptr<Sending>> unsent;
  if (trouble) {
    unsent = std::exchange(mailbox_->to_send, {});
    mailbox_->to_accept.clear();
  }
  lock.unlock();
  for (const std::shared_ptr<Sending>& sending : unsent) {
    sending->failUnsent(Fate::unsent, *trouble);
  }
  changed_();
}

void Connection::send(const std::shared_ptr<Sending>& sending) {
  start();
  std::unique_lock lock(mailbox_->mutex);
  if (mailbox_->status.state == BrokerState::down || mailbox_->closing) {
    const std::string why = mailbox_->status.trouble.value_or("the connection is closing");
    lock.unlock();
    sending->failUnsent(Fate::unsent, why);
    return;
  }
  mailbox_->to_send.push_back(sending);
  mailbox_->nudge();
}

void Connection::subscribe(std::shared_ptr<Subscription> subscription) {
  const std::lock_guard lock(mailbox_->mutex);
  mailbox_->subscriptions.push_back(std::move(subscription));
  ++mailbox_->revision;
  mailbox_->nudge();
}

void Connection::unsubscribe(const std::shared_ptr<Subscription>& subscription) {
  const std::lock_guard lock(mailbox_->mutex);
  std::erase(mailbox_->subscriptions, subscription);
  ++mailbox_->revision;
  mailbox_->nudge();
}

void Connection::accept(const std::vector<Receipt>& receipts) {
  const std::lock_guard lock(mailbox_->mutex);
  if (mailbox_->wake) {
    mailbox_->to_accept.insert(mailbox_->to_accept.end(), receipts.begin(), receipts.end());
    mailbox_->wake();
  }
}

protocol::BrokerStatus Connection::status() const {
  const std::lock_guard lock(mailbox_->mutex);
  protocol::BrokerStatus status = mailbox_->status;
  for (const std::shared_ptr<Subscription>& subscription : mailbox_->subscriptions) {
    if (!status.trouble && subscription->troubled_since) {
      status.trouble = subscription->trouble;
      status.since = *subscription->troubled_since;
    }
  }
  status.alarming = status.trouble && store_.clock.now() - status.since >= definition_.alarm_after;
  return status;
}

Duration Connection::timeAttached(const Subscription& subscription) const {
  const std::lock_guard lock(mailbox_->mutex);
  const auto now = std::chrono::steady_clock::now();
  return std::chrono::ceil<Duration>(now - subscription.attached_at.value_or(now));
}

void Connection::close() {
  const std::lock_guard lock(mailbox_->mutex);
  mailbox_->closing = true;
  mailbox_->changed.notify_all();
  if (mailbox_->wake) {
    mailbox_->wake();
  } else if (mailbox_->abort) {
    mailbox_->abort();
  }
}

void Connection::awaitClosed() {
  std::call_once(joined_, [this] {
    if (!thread_.joinable()) {
      return;
    }
    std::unique_lock lock(mailbox_->mutex);
    if (!mailbox_->changed.wait_for(lock, time_to_close, [this] { return mailbox_->closed; }) &&
        mailbox_->abort) {
      mailbox_->abort();
    }
    lock.unlock();
    thread_.join();
  });
}

}  // namespace daybook::broker
