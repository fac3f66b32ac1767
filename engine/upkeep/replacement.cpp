#include "engine/upkeep/replacement.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "engine/books/calendar.h"
#include "engine/books/sha256.h"
#include "engine/definitions/stored_text.h"
#include "engine/store/damage.h"
#include "engine/store/files.h"
#include "engine/store/format.h"
#include "engine/store/schema.h"
#include "engine/store/site_lock.h"
#include "engine/upkeep/file_stamp.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

namespace fs = std::filesystem;
using Texts = std::map<std::string, std::string>;

Texts latestDefinitions(Database& db) {
  Texts files;
  for (Rows row = db.query("SELECT path, text FROM daybook_definitions "
                           "WHERE version = (SELECT max(version) FROM daybook_definitions)");
       row.next();) {
    files.emplace(row.get<std::string>(0), row.get<std::string>(1));
  }
  return files;
}

std::string textOfFile(const fs::path& file) {
  return Descriptor::open(file, O_RDONLY | O_NONBLOCK).read(limits::body_bytes, file.string());
}

// Nothing if they cannot be read, which is no reason to refuse a restore.
std::optional<std::string> siteIdIn(const ReadFile& read) {
  try {
    return Section(read).table("site").text("id");
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

// Gives the backup's definitions.
Texts checkAndRenew(const fs::path& copy, const fs::path& backup, Migrations steps) {
  Database db(copy, Database::Access::write);
  checkFormat(db, backup.string());
  if (const auto damage = findDamage(db, std::atomic(false)); !damage.empty()) {
    fail(ErrorCode::refused, "{} is damaged, so nothing was restored: {}", backup.string(),
         damage.front());
  }
  migrate(db, backup.string(), steps);
  db.execute(R"(PRAGMA journal_mode = DELETE;
                BEGIN;
                INSERT INTO daybook_epochs SELECT value, id FROM daybook_facts, daybook_items
                  WHERE name = 'epoch' ORDER BY id DESC LIMIT 1)");
  storeFact(db, "epoch", hexadecimal(randomBytes(6)));
  storeFact(db, "restored_from", printable(backup.string()));
  storeFact(db, "restored_in_day", currentDate(db));
  db.execute("COMMIT");
  return latestDefinitions(db);
}

// Going back in the books must not let in again whoever has been shut out since. False if the
// present database cannot tell who that is.
bool keepPresentAccess(const fs::path& present, const fs::path& copy) {
  try {
    if (!fs::exists(present) || kindOfFile(present) != FileKind::site) {
      return false;
    }
    Database from(present, Database::Access::read);
    if (formatOf(from) != format_version) {
      return false;
    }
    Database to(copy, Database::Access::write);
    to.execute(
        "BEGIN; DELETE FROM daybook_tokens; DELETE FROM daybook_users; DELETE FROM "
        "daybook_sessions");
    for (Rows row = from.query("SELECT * FROM daybook_tokens"); row.next();) {
      std::apply(
          [&](auto... token) {
            to.run("INSERT INTO daybook_tokens VALUES (?, ?, ?, ?)", token...);
          },
          row.as<Value, Value, Value, Value>());
    }
    for (Rows row = from.query("SELECT * FROM daybook_users"); row.next();) {
      std::apply(
          [&](auto... user) {
            to.run("INSERT INTO daybook_users VALUES (?, ?, ?, ?, ?)", user...);
          },
          row.as<Value, Value, Value, Value, Value>());
    }
    to.execute("COMMIT");
    return true;
  } catch (const Error&) {
    return false;
  }
}

// The database goes first: without its WAL it would open, and lack the latest commits.
std::optional<std::string> setAside(const fs::path& folder) {
  const fs::path database = folder / database_name;
  std::optional<std::string> kept;
  if (fs::exists(database) || fs::exists(walOf(database))) {
    ::mkdir((folder / "replaced").c_str(), S_IRWXU);
    for (Instant time = systemClock().now();
         !kept || fs::exists(folder / *kept) || fs::exists(walOf(folder / *kept));
         time += std::chrono::seconds(1)) {
      kept = "replaced/" + stamped("daybook", time, ".db");
    }
  }
  const bool had_database = fs::exists(database);
  for (const std::string_view suffix : {"", "-wal", "-journal"}) {
    if (const fs::path file = suffixed(database, suffix); kept && fs::exists(file)) {
      moveDurably(file, suffixed(folder / *kept, suffix));
    }
  }
  removeDatabase(database);
  return had_database ? kept : std::nullopt;
}

// Writes those that the folder lacks, and names those that are not as in the backup.
std::vector<std::string> writeDefinitions(const fs::path& folder, const Texts& files) {
  std::vector<std::string> different;
  for (const auto& [path, text] : files) {
    const fs::path name = fs::path(path).lexically_normal();
    const fs::path file = folder / name;
    if (name.is_relative() && *name.begin() != ".." && !fs::exists(file)) {
      fs::create_directories(file.parent_path());
      Descriptor::open(file, O_WRONLY | O_CREAT | O_EXCL).write(text, path);
    } else if (!fs::exists(file) || storedText(textOfFile(file), path) != text) {
      different.push_back(path);
    }
  }
  return different;
}

}  // namespace

protocol::Restored replaceDatabase(const fs::path& folder, const fs::path& backup,
                                   Migrations steps) {
  const fs::path database = folder / database_name;
  std::error_code ignored;
  if (fs::equivalent(backup, database, ignored)) {
    fail(ErrorCode::refused, "{} is the site's own database, not a backup", backup.string());
  }
  const FileKind kind = kindOfFile(backup);
  if (kind == FileKind::other) {
    fail(ErrorCode::refused, "{} is not a Daybook backup", backup.string());
  }
  fs::create_directories(folder, ignored);
  const std::optional<Descriptor> lock = tryLockSite(folder);
  if (!lock) {
    fail(ErrorCode::refused, "an engine is running at {}; stop it, then restore",
         fs::canonical(folder).string());
  }
  Texts files;
  protocol::Restored restored;
  {
    const Draft draft(suffixed(database, ".draft"));
    copyFile(backup, draft.file());
    if (kind == FileKind::site && fs::exists(walOf(backup))) {
      copyFile(walOf(backup), walOf(draft.file()));
    }
    try {
      files = checkAndRenew(draft.file(), backup, steps);
    } catch (const SqlError& error) {
      fail(ErrorCode::refused, "{} {}, so nothing was restored: {}", backup.string(),
           isDamage(error) ? "is damaged" : "cannot be copied", reasonOf(error));
    }
    const auto theirs = siteIdIn([&](const std::string& path) { return files.at(path); });
    const auto ours = siteIdIn([&](const std::string& path) { return textOfFile(folder / path); });
    if (!theirs) {
      fail(ErrorCode::refused, "{} holds no site", backup.string());
    }
    if (ours && ours != theirs) {
      fail(ErrorCode::refused, "{} is a backup of the site {}, and this is {}", backup.string(),
           *theirs, *ours);
    }
    if (!keepPresentAccess(database, draft.file()) && ours) {
      restored.notes.emplace_back(
          "Tokens and users are as in the backup. Remove again any that were removed since.");
    }
    moveDurably(draft.file(), folder / restoring_name);
  }
  restored.kept = setAside(folder);
  moveDurably(folder / restoring_name, database);
  try {
    if (const auto different = writeDefinitions(folder, files); !different.empty()) {
      restored.notes.push_back(fmt::format(
          "The backup's definitions are in force. These files differ from them, and count from "
          "the next apply: {}.",
          joined(different)));
    }
  } catch (const std::exception& error) {
    restored.notes.push_back(fmt::format(
        "The backup's definitions are in force, but not all are in the folder: {}.", error.what()));
  }
  return restored;
}

}  // namespace daybook
