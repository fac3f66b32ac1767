#pragma once

#include "engine/posting/batch.h"
#include "engine/store/database.h"

// The record of every transaction ever accepted, by origin, type and key.
namespace daybook {

struct KeyEntry {
  ItemId id{};
  std::int64_t digest = 0;
  Date own_date;
  // Means nothing while the transaction is still an item.
  LogPosition position{};
};

std::optional<KeyEntry> findKey(Database& db, std::string_view origin, std::string_view type,
                                std::string_view key);

// Throws a conflict unless the transaction is the one that was first sent under its key.
void checkDuplicate(const KeyEntry& first, const Transaction& again);

}  // namespace daybook
