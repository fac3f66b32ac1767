#include "engine/store/schema.h"

#include <sqlite3.h>

#include "engine/store/format.h"
#include "engine/store/migration.h"

namespace daybook {
namespace {

// The files of engine/store/schema, joined by the build.
constexpr std::string_view tables =
#include "schema.sql.inc"
    ;

// An engine that was killed between its write and its sync leaves a commit that can be read and is
// not on disk. A sender who sent that again would be told that it is stored.
void syncWal(Database& db) {
  sqlite3_file* wal = nullptr;
  sqlite3_file_control(db.handle(), "main", SQLITE_FCNTL_JOURNAL_POINTER, &wal);
  if (const int result =
          wal->pMethods != nullptr ? wal->pMethods->xSync(wal, SQLITE_SYNC_NORMAL) : SQLITE_OK;
      result != SQLITE_OK) {
    throw SqlError(result, sqlite3_errstr(result));
  }
}

}  // namespace

void prepareStore(Database& db) {
  const bool is_new = db.value<std::int64_t>("SELECT count(*) FROM sqlite_schema") == 0;
  if (!is_new) {
    checkFormat(db, "daybook.db");
    backUpAndMigrate(db, migrations());
  }
  db.execute(R"(
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = FULL;
      PRAGMA journal_size_limit = 67108864;
      PRAGMA cache_size = -32768;
      PRAGMA temp_store = MEMORY;
      PRAGMA secure_delete = OFF;
      PRAGMA foreign_keys = ON;)");
  if (is_new) {
    db.execute(fmt::format("BEGIN; {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                           tables, application_id, format_version));
  }
  syncWal(db);
  // Nothing can be read without the WAL's index, and a full disk has no room for a new one.
  int persist = 1;
  sqlite3_file_control(db.handle(), "main", SQLITE_FCNTL_PERSIST_WAL, &persist);
}

}  // namespace daybook
