#include "engine/store/migration.h"

#include <fcntl.h>
#include <sqlite3.h>

#include <array>

#include "engine/store/damage.h"
#include "engine/store/files.h"
#include "engine/store/format.h"

namespace daybook {
namespace {

// A change to the tables of a released format adds its step here.
constexpr std::array<Migration, 0> known_steps{};
static_assert(format_version == 1 + std::ssize(known_steps));

Migrations stepsDue(Database& db, std::string_view name, Migrations steps) {
  const std::int64_t behind = format_version - formatOf(db);
  if (behind > std::ssize(steps)) {
    fail(ErrorCode::refused, "{} has format {}, and this Daybook reads none before {}", name,
         formatOf(db), format_version - std::ssize(steps));
  }
  return steps.last(static_cast<std::size_t>(std::max<std::int64_t>(behind, 0)));
}

void copyPages(Database& from, const std::filesystem::path& file) {
  Descriptor::open(file, O_WRONLY | O_CREAT | O_EXCL);
  const Database to(file, Database::Access::write);
  sqlite3_backup* copying = sqlite3_backup_init(to.handle(), "main", from.handle(), "main");
  const int result =
      copying != nullptr ? sqlite3_backup_step(copying, -1) : sqlite3_errcode(to.handle());
  sqlite3_backup_finish(copying);
  if (result != SQLITE_DONE) {
    throw SqlError(result, sqlite3_errstr(result));
  }
}

// Only SQLite's own check applies: the engine's queries are for the present format.
void writeCheckedCopy(Database& db, const std::filesystem::path& file) {
  const Draft draft(suffixed(file, ".draft"));
  try {
    copyPages(db, draft.file());
    Database copy(draft.file(), Database::Access::write);
    copy.execute("PRAGMA journal_mode = DELETE");
    if (const auto damage = findDamage(copy, std::atomic(false)); !damage.empty()) {
      throw SqlError(SQLITE_CORRUPT, damage.front());
    }
  } catch (const SqlError& error) {
    if (isDamage(error)) {
      throw;
    }
    fail(ErrorCode::unavailable, "daybook.db needs a backup before its format changes: {}: {}",
         file.string(), reasonOf(error));
  }
  moveDurably(draft.file(), file);
}

}  // namespace

Migrations migrations() {
  return known_steps;
}

void migrate(Database& db, std::string_view name, Migrations steps) {
  for (const Migration step : stepsDue(db, name, steps)) {
    const std::int64_t from = formatOf(db);
    try {
      db.execute("PRAGMA synchronous = FULL; PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE");
      step(db);
      db.execute(fmt::format("PRAGMA user_version = {}; COMMIT", from + 1));
    } catch (const std::exception& error) {
      if (db.inTransaction()) {
        db.execute("ROLLBACK");
      }
      fail(ErrorCode::refused, "{} cannot be migrated from format {} to {}: {}", name, from,
           from + 1, error.what());
    }
  }
}

void backUpAndMigrate(Database& db, Migrations steps) {
  if (stepsDue(db, "daybook.db", steps).empty()) {
    return;
  }
  std::filesystem::path backup = sqlite3_db_filename(db.handle(), "main");
  writeCheckedCopy(db, backup.replace_filename(fmt::format("daybook-format-{}.db", formatOf(db))));
  try {
    migrate(db, "daybook.db", steps);
  } catch (const Error& error) {
    fail(error.code(), "{}; the site as it was is in {}", error.what(), backup.string());
  }
}

}  // namespace daybook
