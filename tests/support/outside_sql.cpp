#include "tests/support/outside_sql.h"

#include <sqlite3.h>

#include <memory>
#include <span>

#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook::test {

std::string runSql(const std::filesystem::path& folder, const std::string& sql, bool writes) {
  sqlite3* connection = nullptr;
  sqlite3_open_v2((folder / "daybook.db").c_str(), &connection,
                  writes ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY, nullptr);
  const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> closing(connection, sqlite3_close);
  sqlite3_busy_timeout(connection, 5000);
  std::vector<std::string> rows;
  const auto add_row = [](void* all, int count, char** values, char** /*names*/) {
    std::vector<std::string> row;
    for (const char* value : std::span(values, static_cast<std::size_t>(count))) {
      row.emplace_back(value == nullptr ? "NULL" : value);
    }
    static_cast<std::vector<std::string>*>(all)->push_back(joined(row, "|"));
    return 0;
  };
  if (sqlite3_exec(connection, sql.c_str(), add_row, &rows, nullptr) != SQLITE_OK) {
    fail(ErrorCode::internal, "{}: {}", sql, sqlite3_errmsg(connection));
  }
  return joined(rows, " ");
}

}  // namespace daybook::test
