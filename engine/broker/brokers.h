#pragma once

#include "engine/books/books.h"
#include "engine/broker/connection.h"
#include "engine/queues/queueing.h"

namespace daybook::broker {

// A connection for each broker that is defined. None is started until the engine works its queues
// or has something to send, and a site without brokers has none. Any thread may call it.
class Brokers final : public Participant, public Condition {
 public:
  Brokers(Store& store, Catalog& catalog, Books& books, Queueing& queueing);

  // Null if there is no such broker. A change of its definition brings another.
  std::shared_ptr<Connection> find(std::string_view name) const;
  std::vector<protocol::BrokerStatus> statuses() const;
  // Why nothing can be sent through it just now.
  std::optional<Obstacle> obstacleAt(std::string_view name) const;
  // Blocks until every connection has closed.
  void stop();

  std::vector<Finding> stopsClose(Database& db, const Definitions& definitions,
                                  Date day) const override;
  std::vector<Finding> alarms(Database& db, const Definitions& definitions,
                              Instant now) const override;

  void reload(Database& /*db*/) override {}
  void publish() override;

 private:
  void define(const std::vector<BrokerDefinition>& brokers);
  void retryMonitors();

  Store& store_;
  Catalog& catalog_;
  Queueing& queueing_;
  // For the writer.
  std::shared_ptr<const Definitions> defined_;
  bool started_ = false;

  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<Connection>> connections_;
  // Kept, so that none is ever destroyed by its own thread, and stop() can wait for them.
  std::vector<std::shared_ptr<Connection>> retired_;
  bool stopped_ = false;
};

// "the broker main is out of reach: …", of one that has trouble.
std::string describeTrouble(const protocol::BrokerStatus& status);

}  // namespace daybook::broker
