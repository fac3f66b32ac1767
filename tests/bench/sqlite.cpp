#include "tests/bench/sqlite.h"

#include "tests/bench/measure.h"

namespace daybook::bench {

Database::Database(const std::filesystem::path& path, int access, const char* vfs) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(path.c_str(), &opened, access | SQLITE_OPEN_NOMUTEX, vfs);
  handle_.reset(opened);
  require(status == SQLITE_OK, "cannot open " + path.string());
  sqlite3_busy_timeout(opened, 10'000);
}

void Database::execute(const std::string& sql) const {
  if (sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    abandon(sqlite3_errmsg(handle()));
  }
}

std::int64_t Database::integer(const char* sql) const {
  return Statement(*this, sql).run();
}

Statement::Statement(const Database& database, const char* sql) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(database.handle(), sql, -1, &prepared, nullptr) != SQLITE_OK) {
    abandon(sqlite3_errmsg(database.handle()));
  }
  handle_.reset(prepared);
}

void Statement::bind(int index, std::int64_t value) {
  sqlite3_bind_int64(handle_.get(), index, value);
}

void Statement::bind(int index, std::string_view text) {
  sqlite3_bind_text64(handle_.get(), index, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8);
}

void Statement::bind(int index, std::span<const std::uint8_t> blob) {
  sqlite3_bind_blob64(handle_.get(), index, blob.data(), blob.size(), SQLITE_STATIC);
}

std::int64_t Statement::step() {
  std::int64_t value = 0;
  int status = 0;
  while ((status = sqlite3_step(handle_.get())) == SQLITE_ROW) {
    value = sqlite3_column_int64(handle_.get(), 0);
  }
  if (status != SQLITE_DONE) {
    abandon(sqlite3_errmsg(sqlite3_db_handle(handle_.get())));
  }
  sqlite3_reset(handle_.get());
  return value;
}

}  // namespace daybook::bench
