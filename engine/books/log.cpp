#include "engine/books/log.h"

#include "engine/books/sha256.h"
#include "engine/store/schema.h"
#include "engine/values/text.h"

namespace daybook {

LogRow logRowFrom(const Rows& stored) {
  LogRow row;
  Booking& it = row.entry;
  stored.into(row.position, row.kind, it.id, it.type, it.key, it.origin, it.date, it.own_date,
              it.amount, it.lines, it.sender, it.accepted_at, row.logged_at, it.data, row.audit);
  return row;
}

LogPosition Log::append(Commit& commit, LogEntryKind kind, const Booking& entry,
                        std::string_view audit) {
  logged_id_ = number(entry.id);
  // SQLite gives it the next position, and so need not search for its place.
  commit.db().run("INSERT INTO daybook_log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  kind, logged_id_ == 0 ? Value() : toValue(entry.id), entry.type, entry.key,
                  entry.origin, entry.date, entry.own_date, entry.amount, entry.lines, entry.sender,
                  entry.accepted_at, commit.now(), entry.data, audit);
  return LogPosition{++last_position_};
}

std::string Log::outgoingId(std::string_view site, std::string_view local_name) const {
  return fmt::format("{}-{}-{}", site, epoch_, local_name);
}

void Log::reload(Database& db) {
  last_position_ = logged_id_ = 0;
  if (Rows last = db.query("SELECT position, id FROM daybook_log ORDER BY position DESC LIMIT 1");
      last.next()) {
    last.into(last_position_, logged_id_);
  }
  stored_id_ = storedFact<std::int64_t>(db, "last_id").value_or(0);
  last_id_ = std::max(stored_id_, logged_id_);
  const auto epoch = storedFact<std::string>(db, "epoch");
  epoch_stored_ = epoch.has_value();
  epoch_ = epoch ? *epoch : hexadecimal(randomBytes(6));
}

void Log::flush(Commit& commit) {
  if (last_id_ != stored_id_ && last_id_ != logged_id_) {
    storeFact(commit.db(), "last_id", stored_id_ = last_id_);
  }
  if (!std::exchange(epoch_stored_, true)) {
    storeFact(commit.db(), "epoch", epoch_);
  }
}

}  // namespace daybook
