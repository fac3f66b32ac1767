#include "engine/store/schema.h"

namespace daybook {
namespace {

// "DYBK"
constexpr std::int64_t application_id = 0x4459424b;
constexpr std::int64_t format_version = 1;

// The files of engine/store/schema, joined by the build.
constexpr std::string_view tables =
#include "schema.sql.inc"
    ;

}  // namespace

void prepareStore(Database& db) {
  const bool is_new = db.value<std::int64_t>("SELECT count(*) FROM sqlite_schema") == 0;
  if (!is_new && db.value<std::int64_t>("PRAGMA application_id") != application_id) {
    fail(ErrorCode::refused, "daybook.db is not a Daybook database");
  }
  if (const auto version = *db.value<std::int64_t>("PRAGMA user_version");
      version > format_version) {
    fail(ErrorCode::refused,
         "daybook.db has format {}, and this Daybook reads up to {}; use a newer Daybook", version,
         format_version);
  }
  // Checkpoints are rare, because a sync over blocks that the WAL already has is the cheaper one.
  db.execute(R"(
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = FULL;
      PRAGMA wal_autocheckpoint = 4096;
      PRAGMA journal_size_limit = 67108864;
      PRAGMA cache_size = -32768;
      PRAGMA temp_store = MEMORY;
      PRAGMA secure_delete = OFF;
      PRAGMA foreign_keys = ON;)");
  if (is_new) {
    db.execute(fmt::format("BEGIN; {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                           tables, application_id, format_version));
  }
}

}  // namespace daybook
