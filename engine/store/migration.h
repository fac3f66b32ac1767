#pragma once

#include <span>

#include "engine/store/database.h"

// Bringing a database of an older format up to the present one.
namespace daybook {

// Turns one format into the next. It runs in a transaction, with foreign keys off.
using Migration = void (*)(Database& db);
// Oldest first. The last leads to format_version.
using Migrations = std::span<const Migration>;

Migrations migrations();

// For a copy. A step that fails leaves it at the format before. `name` is for the error.
void migrate(Database& db, std::string_view name, Migrations steps);

// For a site's own database. Before the first step it makes and checks a backup beside it, named
// daybook-format-N.db after the format that it has.
void backUpAndMigrate(Database& db, Migrations steps);

}  // namespace daybook
