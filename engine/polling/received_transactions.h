#pragma once

#include "engine/polling/link_definition.h"
#include "engine/polling/link_state.h"
#include "engine/polling/packet.h"
#include "engine/posting/posting.h"

namespace daybook::polling {

// Hands the peers' transactions to posting, under their origin. Nothing is refused: one that is
// invalid here, or whose key is taken by other values, becomes a stuck item. For the writer.
class ReceivedTransactions final : public ItemKind {
 public:
  static constexpr std::string_view kind = "arrival";

  ReceivedTransactions(Catalog& catalog, Books& books, Queues& queues, Posting& posting);

  void take(Commit& commit, const LinkDefinition& link, LinkState& state,
            std::span<const Entry> entries);
  protocol::Conflict describe(Database& db, const Item& item) const;

  std::string_view name() const override { return kind; }
  const ProgramDefinition* programOf(const Item& /*item*/) const override { return nullptr; }
  Call callFor(const Item& /*item*/) const override { return {}; }
  void run(Commit& commit, const Item& item) override;
  StuckClass classOfFailure() const override { return failure_class_; }
  void finish(Commit& commit, const Item& item) override;
  void discard(Commit& /*commit*/, const Item& /*item*/) override {}

 private:
  // Adds it, unless it is here already. Throws why it cannot be posted.
  bool addIfNew(Commit& commit, BatchBuilder& builder, const Entry& entry, bool beside_ours) const;
  // Adds it or makes it stuck, and tells whether it had not come before.
  bool takeOne(Commit& commit, const LinkDefinition& link, LinkState& state, BatchBuilder& builder,
               const Entry& entry);
  void stick(Commit& commit, const LinkDefinition& link, const Entry& entry, const Error& why);

  Catalog& catalog_;
  Books& books_;
  Queues& queues_;
  Posting& posting_;
  StuckClass failure_class_ = StuckClass::refused;
  // What run() made of an item, for finish().
  Batch retried_;
};

}  // namespace daybook::polling
