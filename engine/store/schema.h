#pragma once

#include "engine/store/database.h"

namespace daybook {

// Sets up the writer's connection, and makes the engine's tables in a new database. Refuses a
// database of another program or of a newer format, and leaves that alone.
void prepareStore(Database& db);

// The site's own small facts, by name.
template <class T>
std::optional<T> storedFact(Database& db, std::string_view name) {
  return db.value<T>("SELECT value FROM daybook_facts WHERE name = ?", name);
}

template <class T>
void storeFact(Database& db, std::string_view name, const T& value) {
  db.run("REPLACE INTO daybook_facts VALUES (?, ?)", name, value);
}

}  // namespace daybook
