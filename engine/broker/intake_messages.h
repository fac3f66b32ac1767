#pragma once

#include "engine/broker/broker_definition.h"
#include "engine/broker/message.h"
#include "engine/posting/posting.h"

namespace daybook::broker {

// The transactions of one message: one, an array or JSON Lines. Throws if any is invalid.
Batch readMessage(BatchBuilder& builder, const IntakeDefinition& intake, std::string body);

// Messages that an intake could not accept, as stuck items in its queue. A retry reads the message
// again, by the definitions as they are then. For the writer.
class InvalidMessages final : public ItemKind {
 public:
  static constexpr std::string_view kind = "message";

  InvalidMessages(Catalog& catalog, Books& books, Queues& queues, Posting& posting);

  // Does nothing if that very message is stuck already.
  void add(Commit& commit, const IntakeDefinition& intake, const Incoming& message,
           const std::string& problem);

  std::string_view name() const override { return kind; }
  const ProgramDefinition* programOf(const Item& /*item*/) const override { return nullptr; }
  Call callFor(const Item& /*item*/) const override { return {}; }
  void run(Commit& commit, const Item& item) override;
  void finish(Commit& commit, const Item& item) override;
  void discard(Commit& commit, const Item& item) override;

 private:
  Batch read(const Item& item) const;

  Catalog& catalog_;
  Books& books_;
  Queues& queues_;
  Posting& posting_;
  // What posting had against an item, for the commit that is redone because of that.
  std::map<ItemId, std::string> objections_;
};

}  // namespace daybook::broker
