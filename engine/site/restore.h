#pragma once

#include <filesystem>

#include "engine/protocol/upkeep.h"

namespace daybook {

// Makes a backup the site's database, and verifies it. No engine may be running there. The folder
// need not exist, and the database that it has may be damaged.
protocol::Restored restoreSite(const std::filesystem::path& folder,
                               const std::filesystem::path& backup);

}  // namespace daybook
