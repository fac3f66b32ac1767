#include "engine/upkeep/backups.h"

#include <sys/stat.h>

#include "engine/books/journal.h"
#include "engine/store/awaiting.h"
#include "engine/store/damage.h"
#include "engine/store/files.h"
#include "engine/store/format.h"
#include "engine/store/live_copy.h"
#include "engine/store/schema.h"
#include "engine/upkeep/file_stamp.h"
#include "engine/upkeep/spare_memory.h"
#include "engine/values/daily.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

namespace fs = std::filesystem;

constexpr Duration backup_retry = std::chrono::minutes(15);

// [backup]
struct BackupDefinition {
  std::optional<std::chrono::minutes> at;
  std::string folder;
  std::int64_t keep = 0;
};

void readBackup(const Section& root, Definitions& definitions) {
  const Section section = root.table("backup");
  if (section.exists() && !section.has("at")) {
    section.problem("at", "is required");
  }
  definitions.setPart(BackupDefinition{section.timeOfDay("at"),
                                       section.text("folder").value_or("backups"),
                                       section.integer("keep", 1, 100'000).value_or(7)});
}

void checkMayWrite(const fs::path& file, const fs::path& site) {
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) {
    fail(ErrorCode::refused, "{} is a folder; name a file in it", file.string());
  }
  if (!fs::is_directory(file.parent_path(), ignored)) {
    fail(ErrorCode::not_found, "there is no folder {}", file.parent_path().string());
  }
  // These must not even be opened.
  const fs::path database = site / database_name;
  const bool is_own = fs::equivalent(file, database, ignored) ||
                      fs::equivalent(file, suffixed(database, "-shm"), ignored) ||
                      (fs::equivalent(file.parent_path(), site, ignored) &&
                       file.filename().string().starts_with("daybook."));
  if (is_own) {
    fail(ErrorCode::refused, "{} is a name that the site itself uses", file.string());
  }
  if (fs::exists(file, ignored) &&
      (!fs::is_regular_file(file, ignored) ||
       (fs::file_size(file, ignored) > 0 && kindOfFile(file) != FileKind::backup))) {
    fail(ErrorCode::refused, "{} exists and is not a backup, so it is not replaced", file.string());
  }
}

// On the site's own disk, a backup that ran out of room would stop the sales too.
void checkRoom(const fs::path& file, const fs::path& site) {
  const fs::path database = site / database_name;
  const std::uintmax_t needed =
      fs::file_size(database) + 2 * fs::file_size(walOf(database)) + 16 * limits::mebibyte;
  if (const std::uintmax_t free = fs::space(file.parent_path()).available; free < needed) {
    fail(ErrorCode::unavailable, "{} has too little room: the backup needs {} MiB, and {} are free",
         file.parent_path().string(), needed / limits::mebibyte + 1, free / limits::mebibyte);
  }
}

// Other files in the folder, and other sites' backups, are left alone.
void removeOldBackups(const fs::path& newest, const std::string& site, std::int64_t keep) {
  for (const std::string_view ending : {".db", ".db.unverified"}) {
    std::set<fs::path, std::greater<>> others;
    for (const fs::directory_entry& entry : fs::directory_iterator(newest.parent_path())) {
      if (entry.path() != newest && isStamped(entry.path().filename().string(), site, ending)) {
        others.insert(entry.path());
      }
    }
    const bool of_its_kind = newest.string().ends_with(ending);
    // A backup that failed its check never takes the place of a good one.
    std::int64_t room = !of_its_kind ? keep : ending == ".db" ? keep - 1 : 0;
    for (const fs::path& file : others) {
      if (--room < 0) {
        fs::remove(file);
      }
    }
  }
}

}  // namespace

Backups::Backups(Store& store, Catalog& catalog, Operations& operations, Books& books,
                 Verifier& verifier)
    : store_(store), catalog_(catalog), verifier_(verifier) {
  books.conditions.push_back(this);
  catalog.addReader(readBackup);
  catalog.onApply([this](Commit& commit, const Definitions& previous, auto& /*changes*/) {
    if (previous.part<BackupDefinition>().at != catalog_.current()->part<BackupDefinition>().at) {
      skipWhatIsDue(commit);
    }
  });
  operations.serve<protocol::MakeBackup>([this](const auto& request, const auto& reply) {
    if (request.file.empty() || hasControlCharacter(request.file)) {
      fail(ErrorCode::invalid, "file: must be a path");
    }
    store_.background.post([this, file = store_.folder / request.file, reply] {
      reply.guard([&] { reply(make(file, reply.caller().name)); });
    });
  });
}

protocol::Backup Backups::make(const fs::path& file, const std::string& actor) {
  const std::unique_lock making(making_, std::try_to_lock);
  if (!making) {
    fail(ErrorCode::refused, "another backup is being made");
  }
  checkMayWrite(file, store_.folder);
  const Draft draft(suffixed(file, ".draft"));
  checkRoom(file, store_.folder);
  copyLive(store_, draft.file());
  try {
    // It takes in its WAL, and so becomes one file that can be read on any medium.
    Database(draft.file(), Database::Access::write).execute("PRAGMA journal_mode = DELETE");
  } catch (const SqlError& error) {
    if (isDamage(error)) {
      throw;
    }
    fail(ErrorCode::unavailable, "cannot write {}: {}", file.string(), reasonOf(error));
  }
  protocol::Backup backup{verifier_.verify(draft.file(), Verifier::Archives::skipped)};
  backup.file = suffixed(file, backup.ok ? "" : ".unverified");
  backup.bytes = static_cast<std::int64_t>(fs::file_size(draft.file()));
  moveDurably(draft.file(), backup.file);
  giveBackSpareMemory();

  // The backup is good even if the site's own disk is too full to say so.
  if (backup.ok) {
    const auto note = [&](Commit& commit) { journal(commit, "made", "backup", backup.file); };
    tryCommit(store_.writer, note, actor);
  }
  return backup;
}

void Backups::skipWhatIsDue(Commit& commit) {
  const Definitions& definitions = *catalog_.current();
  if (const auto at = definitions.part<BackupDefinition>().at) {
    storeFact(commit.db(), "backup_date",
              lastDateReached(definitions.site.time_zone, *at, commit.now()));
  }
}

void Backups::makeDaily(const Definitions& definitions, Instant now) {
  const auto& defined = definitions.part<BackupDefinition>();
  const fs::path folder = store_.folder / defined.folder;
  // Only the last level is made: a drive that is not mounted must not be stood in for.
  if (::mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
    failWithErrno(ErrorCode::refused, "cannot make the folder " + folder.string());
  }
  const protocol::Backup backup =
      make(folder / stamped(definitions.site.id, now, ".db"), std::string(engine_actor));
  removeOldBackups(backup.file, definitions.site.id, defined.keep);
  if (!backup.ok) {
    fail(ErrorCode::refused, "{}", backup.problems.front());
  }
}

void Backups::makeIfDue() {
  const std::shared_ptr<const Definitions> definitions = catalog_.published();
  const auto at = definitions->part<BackupDefinition>().at;
  const Instant now = store_.clock.now();
  if (!at) {
    return;
  }
  const Date date = lastDateReached(definitions->site.time_zone, *at, now);
  // A clock that was put back must neither repeat a backup nor hold up the next ones.
  const auto made = storedFact<Date>(store_.readers.snapshot().db(), "backup_date");
  if (made == date || made == date.plusDays(1) ||
      (tried_ == date && (!retry_at_ || now < retry_at_))) {
    return;
  }
  std::optional<std::string> failure;
  try {
    makeDaily(*definitions, now);
  } catch (const std::exception& error) {
    failure = error.what();
  }
  if (failure && store_.closing) {
    return;
  }
  tried_ = date;
  retry_at_ = failure ? std::optional(now + backup_retry) : std::nullopt;
  store_.writer.persist({.run = [date, failure](Commit& commit) {
    if (failure && failure != storedFact<std::string>(commit.db(), "backup_failure")) {
      journal(commit, "could not make", "backup", *failure);
    } else if (!failure) {
      storeFact(commit.db(), "backup_date", date);
    }
    storeFact(commit.db(), "backup_failure", failure);
  }});
}

std::vector<Finding> Backups::alarms(Database& db, const Definitions& definitions,
                                     Instant /*now*/) const {
  const auto failure = storedFact<std::string>(db, "backup_failure");
  if (!failure || !definitions.part<BackupDefinition>().at) {
    return {};
  }
  return {{"backup_failed", "backup", "The daily backup failed: " + *failure}};
}

}  // namespace daybook
