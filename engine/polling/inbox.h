#pragma once

#include "engine/polling/comparison.h"
#include "engine/polling/received_changes.h"
#include "engine/polling/received_transactions.h"

namespace daybook::polling {

// Takes a link's entries through the receive filter, in the order of the peer's commits and each
// once. A change waits, with all behind it, for the transactions ahead of it that are still queued.
// For the writer.
class Inbox {
 public:
  using OnEvent = std::function<void(Commit&, std::string_view json)>;

  Inbox(Catalog& catalog, Books& books, Monitors& monitors, ReceivedTransactions& transactions,
        ReceivedChanges& changes, Outbox& outbox, Comparison& comparison, OnEvent on_event);

  void take(Commit& commit, const LinkDefinition& link, LinkState& state,
            std::span<const Entry> entries);
  // Goes on with what waits. False if nothing could be done.
  bool resume(Commit& commit, const LinkDefinition& link, LinkState& state);

 private:
  // How many of them it could deal with, from the first.
  std::size_t work(Commit& commit, const LinkDefinition& link, LinkState& state,
                   std::span<const Entry> entries);
  void takeTransactions(Commit& commit, const LinkDefinition& link, LinkState& state,
                        std::span<const Entry> entries);
  void takeChanges(Commit& commit, const LinkDefinition& link, LinkState& state,
                   const Entry& entry);
  void takeMessage(Commit& commit, const LinkDefinition& link, LinkState& state,
                   const Entry& entry);
  void giveBack(Commit& commit, const LinkDefinition& link, LinkState& state, Date since);

  Catalog& catalog_;
  Books& books_;
  Monitors& monitors_;
  ReceivedTransactions& transactions_;
  ReceivedChanges& changes_;
  Outbox& outbox_;
  Comparison& comparison_;
  OnEvent on_event_;
};

}  // namespace daybook::polling
