#include "engine/broker/links.h"

#include <proton/message_id.hpp>
#include <proton/receiver_options.hpp>
#include <proton/sender_options.hpp>
#include <proton/source_options.hpp>
#include <proton/target_options.hpp>
#include <spdlog/spdlog.h>

#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook::broker {
namespace {

constexpr Duration address_retry = std::chrono::seconds(5);
// A receiver holds two grants at most, each of about this size.
constexpr std::size_t grant_bytes = 8 * limits::mebibyte;
constexpr std::size_t first_grant = 16;
constexpr std::size_t largest_grant = 1024;

// Never the same twice, so that one from a lost connection names nothing.
Receipt newReceipt() {
  static std::atomic<std::uint64_t> last = 0;
  return Receipt{++last};
}

std::string textOf(const proton::message_id& id) {
  if (id.type() == proton::BINARY) {
    return proton::get<proton::binary>(id);
  }
  return id.empty() ? "" : proton::to_string(id);
}

Incoming incomingFrom(const proton::message& message) {
  Incoming incoming{newReceipt(), textOf(message.id()), textOf(message.correlation_id()),
                    message.subject()};
  const proton::value& body = message.body();
  if (body.type() == proton::STRING) {
    incoming.body = proton::get<std::string>(body);
  } else if (body.type() == proton::BINARY) {
    incoming.body = proton::get<proton::binary>(body);
  } else if (!body.empty()) {
    incoming.body = proton::to_string(body);
    incoming.is_text_or_binary = false;
  }
  return incoming;
}

proton::message messageFrom(const Outgoing& outgoing) {
  proton::message message;
  message.durable(true);
  message.id(outgoing.id);
  message.content_type(outgoing.content_type);
  if (!outgoing.reply_to.empty()) {
    message.reply_to(outgoing.reply_to);
  }
  if (!outgoing.subject.empty()) {
    message.subject(outgoing.subject);
  }
  for (const auto& [name, value] : outgoing.properties) {
    message.properties().put(name, value);
  }
  if (outgoing.binary) {
    message.body(proton::binary(outgoing.body));
    message.inferred(true);
  } else {
    message.body(outgoing.body);
  }
  return message;
}

}  // namespace

std::string reasonOf(const proton::error_condition& error) {
  return printable(error.description().empty() ? error.name() : error.description());
}

Links::Links(Store& store, std::shared_ptr<Mailbox> mailbox, const proton::connection& connection)
    : store_(store), mailbox_(std::move(mailbox)), connection_(connection) {}

bool Links::serveMailbox() {
  std::unique_lock lock(mailbox_->mutex);
  const auto to_send = std::exchange(mailbox_->to_send, {});
  const auto to_accept = std::exchange(mailbox_->to_accept, {});
  std::optional<std::vector<std::shared_ptr<Subscription>>> subscriptions;
  if (std::exchange(revision_, mailbox_->revision) != mailbox_->revision) {
    subscriptions = mailbox_->subscriptions;
  }
  closing_ = mailbox_->closing;
  lock.unlock();

  for (Inlet& inlet : inlets_) {
    for (auto receipt = to_accept.begin(); receipt != to_accept.end() && !inlet.held.empty();
         ++receipt) {
      if (auto held = inlet.held.extract(*receipt)) {
        held.mapped().accept();
      }
    }
    askForMore(inlet);
  }
  if (subscriptions) {
    follow(*subscriptions);
  }
  for (const std::shared_ptr<Sending>& sending : to_send) {
    Outlet& outlet = outletTo(sending->message.address);
    outlet.waiting.push_back(sending);
    flush(outlet);
  }
  return !closing_ || std::ranges::any_of(outlets_, [](const auto& each) {
    return !each.second.in_flight.empty();
  });
}

// Ending the session gives back to the broker what was not accepted.
void Links::follow(const std::vector<std::shared_ptr<Subscription>>& subscriptions) {
  std::erase_if(inlets_, [&](const Inlet& inlet) {
    const bool unwanted = std::ranges::count(subscriptions, inlet.subscription) == 0;
    if (unwanted) {
      inlet.receiver.session().close();
    }
    return unwanted;
  });
  for (const std::shared_ptr<Subscription>& subscription : subscriptions) {
    if (std::ranges::count(inlets_, subscription, &Inlet::subscription) > 0) {
      continue;
    }
    // RabbitMQ makes the queue durable only if the terminus says so.
    proton::source_options source;
    source.durability_mode(proton::source::CONFIGURATION);
    proton::receiver_options options;
    options.source(source).auto_accept(false).credit_window(0);
    refusals_.erase(subscription->address);
    inlets_.push_back(
        {subscription, connection_.open_session().open_receiver(subscription->address, options)});
  }
}

Links::Outlet& Links::outletTo(const std::string& address) {
  Outlet& outlet = outlets_[address];
  if (!outlet.sender) {
    proton::target_options target;
    target.durability_mode(proton::target::CONFIGURATION);
    outlet.sender =
        connection_.open_session().open_sender(address, proton::sender_options().target(target));
  }
  return outlet;
}

// A request waits until its reply's address is being read, and so exists.
void Links::flush(Outlet& outlet) {
  for (; !outlet.waiting.empty() && outlet.sender.credit() > 0 && !closing_;
       outlet.waiting.pop_front()) {
    const std::shared_ptr<Sending>& sending = outlet.waiting.front();
    const std::string& reply_to = sending->message.reply_to;
    const auto hears_reply = [&](const Inlet& inlet) {
      return inlet.attached && inlet.subscription->address == reply_to;
    };
    if (const auto refusal = refusals_.find(reply_to); refusal != refusals_.end()) {
      sending->failUnsent(Fate::bad_address, refusal->second);
    } else if (!reply_to.empty() && std::ranges::none_of(inlets_, hears_reply)) {
      return;
    } else if (sending->claim()) {
      outlet.in_flight.emplace(outlet.sender.send(messageFrom(sending->message)), sending);
    }
  }
}

void Links::sendWaiting(const proton::sender& sender) {
  for (auto& [address, outlet] : outlets_) {
    if (!sender || outlet.sender == sender) {
      flush(outlet);
    }
  }
}

void Links::settled(const proton::tracker& tracker) {
  for (auto& [address, outlet] : outlets_) {
    const auto sent = outlet.in_flight.extract(tracker);
    if (!sent) {
      continue;
    }
    std::unique_lock lock(mailbox_->mutex);
    mailbox_->status.sent += tracker.state() == proton::transfer::ACCEPTED ? 1 : 0;
    if (closing_) {
      mailbox_->nudge();
    }
    lock.unlock();
    if (tracker.state() == proton::transfer::ACCEPTED) {
      sent.mapped()->done(Fate::accepted, "");
    } else if (tracker.state() == proton::transfer::REJECTED) {
      sent.mapped()->done(Fate::rejected, "it rejected the message");
    } else {
      sent.mapped()->done(Fate::released, "it did not take the message");
    }
    return;
  }
}

Links::Inlet* Links::inletOf(const proton::session& session) {
  const auto found = std::ranges::find_if(
      inlets_, [&](const Inlet& inlet) { return inlet.receiver.session() == session; });
  return found == inlets_.end() ? nullptr : &*found;
}

// Credit is given only once the last is used up: RabbitMQ 3 does not count what is on its way out
// of the queue, and so would send more than it was asked for.
void Links::askForMore(Inlet& inlet) {
  if (!inlet.attached || inlet.receiver.credit() > 0 || inlet.held.size() > inlet.granted) {
    return;
  }
  const std::size_t fitting = grant_bytes / std::max<std::size_t>(inlet.largest, 1);
  inlet.granted = inlet.granted == 0 ? first_grant
                                     : std::clamp<std::size_t>(
                                           fitting, 1, std::min(4 * inlet.granted, largest_grant));
  inlet.largest = 0;
  inlet.receiver.add_credit(static_cast<std::uint32_t>(inlet.granted));
}

void Links::attached(const proton::receiver& receiver) {
  // A broker that refuses the address attaches with none, and then detaches.
  Inlet* inlet = inletOf(receiver.session());
  if (inlet != nullptr && !receiver.source().address().empty()) {
    inlet->attached = true;
    report(*inlet->subscription, true, "");
    askForMore(*inlet);
    sendWaiting({});
  }
}

void Links::arrived(const proton::delivery& delivery, const proton::message& message) {
  Inlet* inlet = inletOf(delivery.session());
  if (inlet == nullptr) {
    return;
  }
  Incoming incoming = incomingFrom(message);
  inlet->held.emplace(incoming.receipt, delivery);
  inlet->largest = std::max(inlet->largest, incoming.body.size());
  askForMore(*inlet);
  std::unique_lock lock(mailbox_->mutex);
  ++mailbox_->status.received;
  lock.unlock();
  inlet->subscription->take(std::move(incoming));
}

void Links::report(Subscription& subscription, bool is_attached, const std::string& trouble) {
  const std::lock_guard lock(mailbox_->mutex);
  if (!trouble.empty() && trouble != subscription.trouble) {
    spdlog::warn("broker {}: {}", mailbox_->status.name, trouble);
  }
  subscription.attached_at =
      is_attached ? std::optional(std::chrono::steady_clock::now()) : std::nullopt;
  subscription.troubled_since =
      trouble.empty() ? std::nullopt
                      : std::optional(subscription.troubled_since.value_or(store_.clock.now()));
  subscription.trouble = trouble;
}

void Links::drop(Outlet& outlet, Fate waiting, const std::string& why) {
  for (const auto& [tracker, sending] : std::exchange(outlet.in_flight, {})) {
    sending->done(Fate::lost, why);
  }
  for (const std::shared_ptr<Sending>& sending : std::exchange(outlet.waiting, {})) {
    sending->failUnsent(waiting, why);
  }
}

void Links::broke(const proton::link& link) {
  proton::session session = link.session();
  broke(session, reasonOf(link.error()));
  session.close();
}

void Links::broke(const proton::session& session, const std::string& why) {
  const std::string reason = why.empty() ? "the broker closed the link" : why;
  const auto outlet = std::ranges::find_if(
      outlets_, [&](const auto& each) { return each.second.sender.session() == session; });
  if (outlet != outlets_.end()) {
    drop(outlet->second, Fate::bad_address,
         fmt::format("cannot send to {}: {}", outlet->first, reason));
    outlets_.erase(outlet);
  } else if (const Inlet* inlet = inletOf(session)) {
    const std::string& address = inlet->subscription->address;
    refusals_[address] = fmt::format("cannot read {}: {}", address, reason);
    report(*inlet->subscription, false, refusals_[address]);
    inlets_.erase(inlets_.begin() + (inlet - inlets_.data()));
    sendWaiting({});
    retry_ = store_.loop.after(address_retry, [mailbox = mailbox_] {
      const std::lock_guard lock(mailbox->mutex);
      ++mailbox->revision;
      mailbox->nudge();
    });
  }
}

void Links::abandon(const std::string& why) {
  for (auto& [address, outlet] : outlets_) {
    drop(outlet, Fate::unsent, why);
  }
  for (const Inlet& inlet : inlets_) {
    report(*inlet.subscription, false, "");
  }
}

}  // namespace daybook::broker
