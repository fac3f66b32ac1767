#pragma once

#include "engine/definitions/definitions.h"
#include "engine/protocol/stuck.h"
#include "engine/queues/item.h"

namespace daybook {

// A stuck transaction as some edits would leave it.
struct Revision {
  std::string data;
  Money amount;
  std::optional<std::string> lane;
  // In words, one for each value that differs.
  std::vector<std::string> changes;
};

// Validates it as if it were newly sent, and changes nothing. Errors name the item and the field.
Revision revise(Database& db, const std::shared_ptr<const Definitions>& definitions,
                const Item& item, const std::vector<protocol::FieldEdit>& edits);

}  // namespace daybook
