#pragma once

#include "engine/keys/keys.h"
#include "engine/posting/batch_stream.h"
#include "engine/protocol/transactions.h"
#include "engine/queues/queueing.h"

namespace daybook {

// What became of a batch in the commit that accepted it.
struct Acceptance {
  protocol::Receipt receipt;
  // Those that the receipt counts as waiting.
  Pending pending;
};

// The receipt once a watch on what was waiting has ended.
protocol::Receipt afterWaiting(protocol::Receipt receipt, const Outcome& outcome);

// Accepts transactions, and posts each exactly once. For the writer.
class Posting final : public ItemKind {
 public:
  static constexpr std::string_view kind = "transaction";

  Posting(Store& store, Catalog& catalog, Books& books, Sandbox& sandbox, Queueing& queueing);

  // As of the commit that is running.
  std::optional<KeyEntry> findKey(const KeyName& name) { return keys_.find(name); }

  // Stores and queues what is new in the batch, as sent by the commit's actor. What has nothing
  // ahead of it posts in this same commit. Throws if any of it cannot be accepted.
  Acceptance accept(Commit& commit, const Batch& batch);
  Acceptance accept(Commit& commit, BatchStream& batches);
  // For transactions that another site has posted already.
  struct Source {
    std::string_view origin;
    std::string_view sender;
  };
  Acceptance accept(Commit& commit, const Batch& batch, Source source);

  std::string_view name() const override { return kind; }
  const ProgramDefinition* programOf(const Item& item) const override;
  Call callFor(const Item& item) const override;
  void run(Commit& commit, const Item& item) override;
  void finish(Commit& commit, const Item& item) override;
  void discard(Commit& commit, const Item& item) override;
  void setStuck(Commit& commit, const Item& item, bool stuck) override;

 private:
  struct Arrival;

  void checkChange(Commit& commit, const Definitions& previous);
  Arrival arrive(Source source) const;
  void admitAll(Commit& commit, Arrival& arrival, const Batch& batch);
  void admit(Commit& commit, Arrival& arrival, const Transaction& transaction);
  void admitAgain(Commit& commit, Arrival& arrival, const Transaction& transaction,
                  const KeyEntry& first);
  LogPosition postOrQueue(Commit& commit, Arrival& arrival, const Transaction& transaction,
                          const Booking& entry);
  Script& scriptOf(const TypeDefinition& type);
  void runLines(Script& script, const Batch& batch, const Transaction& transaction,
                const Booking& entry, std::string_view result);
  void close(Commit& commit, const Item& item, Column column, LogPosition position);

  Catalog& catalog_;
  Books& books_;
  Sandbox& sandbox_;
  Queueing& queueing_;
  Keys keys_;
  // For reading a queued item's data.
  std::optional<BatchBuilder> reader_;
  std::vector<Value> values_;
};

}  // namespace daybook
