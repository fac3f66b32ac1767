#pragma once

#include <thread>

#include "engine/broker/broker_definition.h"
#include "engine/broker/mailbox.h"
#include "engine/store/store.h"

namespace daybook::broker {

// A site's connection to one broker. Once started it has a thread of its own, and connects again
// whenever it must, with back-off. Any thread may call it, and nothing but awaitClosed blocks.
class Connection {
 public:
  // `changed` is called on that thread after each attempt to connect, and each loss.
  Connection(Store& store, BrokerDefinition definition, Task changed);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  const BrokerDefinition& definition() const { return definition_; }

  void start();
  // Starts it too. In an outage the message is unsent at once, from within this call.
  void send(const std::shared_ptr<Sending>& sending);
  void subscribe(std::shared_ptr<Subscription> subscription);
  void unsubscribe(const std::shared_ptr<Subscription>& subscription);
  // Only once what the messages brought is on disk.
  void accept(const std::vector<Receipt>& receipts);

  // `since` is when the trouble began, if there is any.
  protocol::BrokerStatus status() const;
  // For how long it has been read without a break.
  Duration timeAttached(const Subscription& subscription) const;

  // For good. Messages that have left get a moment to be accepted.
  void close();
  void awaitClosed();

 private:
  void keepConnected();
  void noteChange(const std::optional<std::string>& trouble);

  Store& store_;
  const BrokerDefinition definition_;
  const Task changed_;
  const std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
  std::thread thread_;
  std::once_flag joined_;
};

}  // namespace daybook::broker
