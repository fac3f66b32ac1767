#pragma once

#include "engine/polling/link_state.h"
#include "engine/polling/packet.h"
#include "engine/polling/shared_masters.h"

namespace daybook::polling {

// The log, as each link is to see it. For the writer.
class Outbox {
 public:
  Outbox(Catalog& catalog, Books& books, SharedMasters& masters)
      : catalog_(catalog), books_(books), masters_(masters) {}

  // Logs something for one peer alone, so that it travels in order with all else. No filter of
  // this site applies to it.
  void post(Commit& commit, std::string_view link, EntryKind kind, std::string_view json);

  // Passes as much of the log through the send filter as suits one packet, from state.scanned on.
  std::vector<Entry> scan(Database& db, const LinkDefinition& link, LinkState& state);

 private:
  std::optional<Entry> entryOf(Database& db, const LinkDefinition& link, const LogRow& row);

  Catalog& catalog_;
  Books& books_;
  SharedMasters& masters_;
};

// Whether the entry is for the link's send filter to judge, or goes to the peer regardless.
bool concerns(const Definitions& definitions, const LinkDefinition& link, const LogRow& row);

// When the oldest entry that the peer should have, and has not acknowledged, was logged. It looks
// only a little way. For readers.
std::optional<Instant> oldestUnacknowledged(Database& db, const Definitions& definitions,
                                            const LinkDefinition& link, const LinkState& state);

}  // namespace daybook::polling
