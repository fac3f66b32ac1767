#pragma once

#include "engine/definitions/definitions.h"
#include "engine/store/database.h"

namespace daybook {

// A master file: one of the site's own tables.
struct Master {
  std::string name;
  std::vector<FieldDefinition> columns;
  // Indexes into the columns. A table with no primary key has columns.size() here: its rowid.
  std::vector<std::size_t> key;
  // The names as JSON has them: its own in quotes, and each column's with a colon too.
  std::string json_name;
  std::vector<std::string> json_columns;
};

// Whether the name is one that the engine or SQLite keeps for itself.
bool isReservedName(std::string_view name);

// From the database's schema, by name.
std::vector<Master> readMasters(Database& db, const Definitions& definitions);

// Throws unless the tables can be audited exactly, and are as [master.NAME] says.
void checkMasters(Database& db, const Definitions& definitions);

}  // namespace daybook
