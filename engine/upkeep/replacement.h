#pragma once

#include <filesystem>

#include "engine/protocol/upkeep.h"
#include "engine/store/migration.h"

namespace daybook {

// The database that a restore is about to put in place.
inline constexpr std::string_view restoring_name = "daybook.db.restoring";

// The first half of a restore: checks a copy of the backup, migrates it, gives it a new epoch, and
// makes it the site's database. The one that was there moves to replaced/. The next engine to start
// does the rest, before any work. Gives all but the verdict.
protocol::Restored replaceDatabase(const std::filesystem::path& folder,
                                   const std::filesystem::path& backup,
                                   Migrations steps = migrations());

}  // namespace daybook
