#pragma once

#include "engine/store/database.h"

namespace daybook {

// The seal of the latest complete day before the date.
std::optional<std::string> sealBefore(Database& db, Date date);

// A SHA-256 over the seal before it and the day's register. The register's own hashes are kept up
// as it is posted, so this takes no longer for a million transactions than for one.
std::string computeSeal(Database& db, Date date);

// For `verify`.
void checkSeals(Database& db, std::vector<std::string>& problems);

}  // namespace daybook
