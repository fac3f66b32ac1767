#pragma once

#include "engine/broker/brokers.h"
#include "engine/broker/intake_messages.h"

namespace daybook::broker {

// Reads transactions from brokers' queues, in an engine that stays and while each intake's monitor
// runs. A message is accepted at the broker only once its commit is on disk.
class Intakes final : public Participant, public Condition {
 public:
  Intakes(Store& store, Catalog& catalog, Books& books, Queueing& queueing, Posting& posting,
          Brokers& brokers, bool resident);

  std::vector<Finding> stopsClose(Database& db, const Definitions& definitions,
                                  Date day) const override;

  void reload(Database& /*db*/) override {}
  void publish() override;

 private:
  class Reader;

  Store& store_;
  Catalog& catalog_;
  Monitors& monitors_;
  Queues& queues_;
  Posting& posting_;
  Brokers& brokers_;
  InvalidMessages invalid_;
  const bool resident_;

  struct Slot {
    IntakeDefinition intake;
    std::string queue;
    std::shared_ptr<Connection> connection;
    // Null while it is not read.
    std::shared_ptr<Subscription> subscription;
  };
  // For the writer.
  std::shared_ptr<const Definitions> defined_;
  std::vector<Slot> slots_;
};

}  // namespace daybook::broker
