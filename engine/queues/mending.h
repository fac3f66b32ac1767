#pragma once

#include "engine/operations/operations.h"
#include "engine/protocol/monitors.h"
#include "engine/queues/item.h"

namespace daybook {

// What a person does to stuck items.
struct Mend {
  std::vector<ItemId> ids;
  // "Retried"
  std::string_view past_tense;
  std::string reason;
  std::function<void(Commit&, Item&)> act;
};

// Acts on exactly the items that are named and still stuck, in queue order, a slice to a commit.
void carryOut(Store& store, Mend mend, const Reply<protocol::Mended>& reply);

// Sorted, and each once.
std::vector<ItemId> inQueueOrder(std::vector<ItemId> ids);

}  // namespace daybook
