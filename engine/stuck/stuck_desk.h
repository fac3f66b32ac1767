#pragma once

#include "engine/posting/posting.h"
#include "engine/protocol/stuck.h"

namespace daybook {

// Each adds its operations.
void serveCauses(Operations& operations, const ItemView& view);
void serveFixes(Store& store, Catalog& catalog, Operations& operations, Books& books,
                Sandbox& sandbox, Queues& queues);

// Throws unless the item is stuck.
Item stuckItem(Database& db, ItemId id);
// Null unless the item is a transaction of a type that is defined.
const ProgramDefinition* postingProgram(const Definitions& definitions, const Item& item);
// Each gives a sentence, or nothing if it can be done.
std::optional<std::string> whyNoEdit(const Definitions& definitions, const Item& item);
std::optional<std::string> whyNoDryRun(const Definitions& definitions, const Item& item);

}  // namespace daybook
