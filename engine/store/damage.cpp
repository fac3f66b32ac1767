#include "engine/store/damage.h"

#include <sqlite3.h>

#include "engine/values/text.h"

namespace daybook {

bool isDamage(const SqlError& error) {
  const int primary = error.result() & 0xff;
  return primary == SQLITE_CORRUPT || primary == SQLITE_NOTADB;
}

std::string reasonOf(const SqlError& error) {
  return error.isFault() ? sqlite3_errstr(error.result()) : error.what();
}

std::vector<std::string> findDamage(Database& db, const std::atomic<bool>& stop) {
  const std::atomic<bool>* flag = &stop;
  sqlite3_progress_handler(
      db.handle(), 10'000,
      [](void* it) { return (*static_cast<decltype(flag)*>(it))->load() ? 1 : 0; }, &flag);
  const std::shared_ptr<sqlite3> unhook(
      db.handle(), [](sqlite3* it) { sqlite3_progress_handler(it, 0, nullptr, nullptr); });
  std::vector<std::string> found;
  try {
    for (Rows row = db.query("PRAGMA integrity_check(10)"); row.next();) {
      for (const std::string_view line : split(row.get<std::string_view>(0), '\n')) {
        if (line != "ok" && !line.starts_with("***")) {
          found.push_back(printable(line));
        }
      }
    }
  } catch (const SqlError& error) {
    if (stop) {
      fail(ErrorCode::unavailable, "the engine is stopping");
    }
    if (!isDamage(error)) {
      throw;
    }
    found.push_back(reasonOf(error));
  }
  return found;
}

}  // namespace daybook
