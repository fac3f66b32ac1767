#pragma once

#include <atomic>
#include <vector>

#include "engine/store/database.h"

// Finding damage in a database, and telling of it.
namespace daybook {

// Ends every message about a damaged daybook.db.
inline constexpr std::string_view damage_advice =
    "stop the engine and run `daybookctl restore BACKUP`, which keeps the damaged file";

inline bool tellsOfDamage(std::string_view message) {
  return message.ends_with(damage_advice);
}
bool isDamage(const SqlError& error);
// Without the name daybook.db, for an error that another file gave.
std::string reasonOf(const SqlError& error);

// What SQLite's own check of every page and index finds. It gives up once `stop` is set.
std::vector<std::string> findDamage(Database& db, const std::atomic<bool>& stop);

}  // namespace daybook
