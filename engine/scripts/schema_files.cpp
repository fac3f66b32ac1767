#include "engine/scripts/schema_files.h"

#include <sqlite3.h>

#include "engine/scripts/master.h"
#include "engine/scripts/script.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

constexpr std::chrono::minutes schema_time{5};

void checkUnchanged(const SiteDefinition& previous, const SiteDefinition& next) {
  for (std::size_t index = 0; index < previous.schema.size(); ++index) {
    const SourceFile& ran = previous.schema[index];
    if (index >= next.schema.size() || trimmed(next.schema[index].text) != trimmed(ran.text)) {
      fail(ErrorCode::invalid,
           "{}.schema: {} has run, so it must stay as it was, and in its place in the list; to "
           "change the master files, add a file after it",
           next.place, ran.path);
    }
  }
}

std::int64_t reservedObjects(Database& db) {
  return *db.value<std::int64_t>(
      R"(SELECT count(*) FROM sqlite_schema
         WHERE name LIKE 'daybook\_%' ESCAPE '\' OR name LIKE 'pragma\_%' ESCAPE '\'
            OR name LIKE 'dbstat')");
}

// A row that is older than a column lacks it, and SQLite's hook then reports NULL instead of the
// column's default. Writing the row again fills it in.
void rewriteRows(Database& db, const Master& master) {
  const auto column = db.value<std::string>(
      "SELECT name FROM pragma_table_info(?) WHERE dflt_value IS NOT NULL ORDER BY cid DESC",
      master.name);
  if (!column) {
    return;
  }
  const auto set_triggers = [](sqlite3* connection, int on) {
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, on, nullptr);
  };
  set_triggers(db.handle(), 0);
  const std::shared_ptr<sqlite3> restore(db.handle(), [&](sqlite3* it) { set_triggers(it, 1); });
  db.execute(fmt::format("UPDATE {0} SET {1} = {1}", quotedName(master.name), quotedName(*column)));
}

}  // namespace

void applySchema(Guard& guard, const Definitions& previous, const Definitions& next) {
  Database& db = guard.db();
  checkUnchanged(previous.site, next.site);
  const std::vector<Master> before = readMasters(db, next);
  const std::int64_t reserved = reservedObjects(db);
  for (const SourceFile& file : std::span(next.site.schema).subspan(previous.site.schema.size())) {
    guard.setDeadline(std::chrono::steady_clock::now() + schema_time);
    runSchemaFile(guard, file);
    if (reservedObjects(db) != reserved) {
      fail(ErrorCode::invalid, "{}: names that start with daybook_ belong to Daybook", file.path);
    }
  }
  checkMasters(db, next);
  for (const Master& master : readMasters(db, next)) {
    const Master* old = findNamed(before, master.name);
    if (old == nullptr || !std::ranges::equal(old->columns, master.columns, {},
                                              &FieldDefinition::name, &FieldDefinition::name)) {
      rewriteRows(db, master);
    }
  }
}

}  // namespace daybook
