#include "engine/upkeep/archive_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "engine/books/log.h"
#include "engine/store/damage.h"
#include "engine/store/files.h"
#include "engine/store/format.h"

namespace daybook {
namespace {

constexpr std::int64_t entries_a_snapshot = 10'000;
constexpr int log_columns = 15;

using Slice = std::function<void(Rows& live, std::int64_t first, std::int64_t last)>;

void forEachSlice(Store& store, const Archive& archive, const Slice& use) {
  for (std::int64_t first = archive.first_position; first <= archive.last_position;
       first += entries_a_snapshot) {
    if (store.closing) {
      fail(ErrorCode::unavailable, "the engine is stopping");
    }
    const std::int64_t last = std::min(archive.last_position, first + entries_a_snapshot - 1);
    const Readers::Snapshot snapshot = store.readers.snapshot();
    Rows live = snapshot.db().query("SELECT * FROM daybook_log WHERE position BETWEEN ? AND ?",
                                    first, last);
    use(live, first, last);
  }
}

// It has the log's own table and views, so the same queries read it.
void fill(Store& store, const std::filesystem::path& file, Archive& archive) {
  Descriptor::open(file, O_WRONLY | O_CREAT | O_EXCL);
  Database db(file, Database::Access::write);
  db.execute(
      fmt::format("PRAGMA synchronous = OFF; PRAGMA user_version = {}; BEGIN", format_version));
  db.execute(store.readers.snapshot()
                 .db()
                 .value<std::string>("SELECT group_concat(sql, ';') FROM sqlite_schema WHERE name "
                                     "IN ('daybook_log', 'daybook_register', 'daybook_audit')")
                 .value());
  std::string_view sql =
      "INSERT INTO daybook_log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
  Statement insert(db.handle(), sql);
  forEachSlice(store, archive, [&](Rows& live, std::int64_t /*first*/, std::int64_t /*last*/) {
    while (live.next()) {
      for (int column = 0; column < log_columns; ++column) {
        insert.bind(column + 1, live.get<Value>(column));
      }
      insert.run();
      const auto kind = live.get<LogEntryKind>(1);
      archive.transactions +=
          kind == LogEntryKind::posted || kind == LogEntryKind::discarded ? 1 : 0;
    }
  });
  db.execute("COMMIT");
}

void compare(Store& store, const std::filesystem::path& file, const Archive& archive) {
  Database db(file, Database::Access::read);
  forEachSlice(store, archive, [&](Rows& live, std::int64_t first, std::int64_t last) {
    Rows copy = db.query("SELECT * FROM daybook_log WHERE position BETWEEN ? AND ?", first, last);
    while (live.next()) {
      bool same = copy.next();
      for (int column = 0; same && column < log_columns; ++column) {
        same = live.get<Value>(column) == copy.get<Value>(column);
      }
      if (!same) {
        fail(ErrorCode::unavailable, "{} did not read back as it was written", file.string());
      }
    }
  });
}

}  // namespace

Archive writeArchive(Store& store, Date date, std::int64_t first, std::int64_t last) {
  const std::filesystem::path folder = store.folder / archive_folder;
  if (::mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
    failWithErrno(ErrorCode::unavailable, "cannot make the folder " + folder.string());
  }
  syncToDisk(store.folder);
  Archive archive{.last_position = last, .first_position = first};
  const Draft draft(folder / "draft");
  try {
    fill(store, draft.file(), archive);
    compare(store, draft.file(), archive);
  } catch (const SqlError& error) {
    fail(error.code(), "cannot archive {} in {}: {}", date.text(), folder.string(),
         reasonOf(error));
  }
  archive.sha256 = sha256OfFile(draft.file());
  // After a restore the same day may be archived again with other contents.
  archive.name = fmt::format("{}-{}.db", date.text(), archive.sha256.substr(0, 8));
  moveDurably(draft.file(), folder / archive.name);
  return archive;
}

}  // namespace daybook
