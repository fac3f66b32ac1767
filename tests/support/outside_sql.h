#pragma once

#include <filesystem>
#include <string>

namespace daybook::test {

// Runs SQL on a site's daybook.db as an outside tool would. Columns are joined by |, and rows by
// spaces.
std::string runSql(const std::filesystem::path& folder, const std::string& sql,
                   bool writes = false);

}  // namespace daybook::test
