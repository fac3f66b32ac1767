#include "engine/masters/history.h"

#include "engine/books/archives.h"
#include "engine/books/log.h"
#include "engine/scripts/audit_view.h"
#include "engine/store/schema.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view indexed_fact = "history_indexed";
// Up to this many entries are searched in a few milliseconds.
constexpr std::int64_t worth_indexing = 5000;
constexpr std::int64_t entries_a_step = 50;
constexpr auto history_search_time = 40ms;
// Indexing takes a fifth of the writer's time at most.
constexpr auto index_time = 5ms;
constexpr auto index_rest = 20ms;

std::int64_t endOfLog(Database& db) {
  return db.value<std::int64_t>("SELECT max(position) FROM daybook_log").value_or(lastArchived(db));
}

// Whether it reached the end.
bool indexSlice(Database& db) {
  const auto deadline = std::chrono::steady_clock::now() + index_time;
  const std::int64_t end = endOfLog(db);
  std::int64_t indexed = storedFact<std::int64_t>(db, indexed_fact).value_or(0);
  while (indexed < end && std::chrono::steady_clock::now() < deadline) {
    const std::int64_t last = std::min(end, indexed + entries_a_step);
    readLog(db, indexed + 1, last, [&](Database& holder, std::int64_t from, std::int64_t to) {
      for (Rows row = holder.query("SELECT change.value ->> 0, change.value -> 1, position "
                                   "FROM daybook_log, json_each(audit) AS change "
                                   "WHERE position BETWEEN ? AND ?",
                                   from, to);
           row.next();) {
        db.run("INSERT OR IGNORE INTO daybook_record_history VALUES (?, ?, ?)", row.get<Value>(0),
               row.get<Value>(1), row.get<Value>(2));
      }
      return true;
    });
    indexed = last;
  }
  storeFact(db, indexed_fact, indexed);
  return indexed == end;
}

protocol::ChangedBy changedBy(LogEntryKind kind) {
  if (kind == LogEntryKind::maintained) {
    return protocol::ChangedBy::maintenance;
  }
  return kind == LogEntryKind::posted ? protocol::ChangedBy::posting : protocol::ChangedBy::program;
}

void addEvents(protocol::RecordHistory& history, const protocol::ListRecordHistory& request,
               const Reading& reading, Database& holder, LogPosition position) {
  Rows stored = holder.query("SELECT * FROM daybook_log WHERE position = ?", position);
  if (!stored.next()) {
    return;
  }
  const LogRow row = logRowFrom(stored);
  const auto own = reading.db.value<std::string>(
      "SELECT json_group_array(json(value)) FROM json_each(?) "
      "WHERE value ->> 0 = ? AND value -> 1 = ?",
      row.audit, request.master, request.key);
  for (protocol::AuditEntry& change : auditEntries(own.value_or("[]"), reading.definitions)) {
    history.events.push_back({position, row.logged_at, changedBy(row.kind),
                              std::string(row.entry.type), std::string(row.entry.key),
                              std::string(row.entry.origin), std::string(row.entry.sender),
                              std::move(change)});
  }
}

}  // namespace

RecordHistories::RecordHistories(Store& store, Operations& operations) : store_(store) {
  operations.read<protocol::ListRecordHistory>(
      [this](const auto& request, const Reading& reading) { return list(request, reading); });
}

protocol::RecordHistory RecordHistories::list(const protocol::ListRecordHistory& request,
                                              const Reading& reading) {
  const auto deadline = std::chrono::steady_clock::now() + history_search_time;
  const std::int64_t limit = pageSize(request.limit);
  const std::int64_t indexed = storedFact<std::int64_t>(reading.db, indexed_fact).value_or(0);
  const std::int64_t end = endOfLog(reading.db);
  if (end - indexed > worth_indexing && !indexing_.exchange(true)) {
    indexSome();
  }
  const LogPosition before = std::clamp(request.before.value_or(LogPosition{end + 1}),
                                        LogPosition{}, LogPosition{end + 1});
  protocol::RecordHistory history;
  // Whether to go on.
  const auto visit = [&](Database& holder, LogPosition position, bool likely) {
    if (likely) {
      addEvents(history, request, reading, holder, position);
    }
    if (std::ssize(history.events) >= limit || std::chrono::steady_clock::now() > deadline) {
      history.next = position;
    }
    return !history.next;
  };
  std::string mark = "[";
  appendJsonString(mark, request.master);
  mark += ',' + request.key + ',';
  const auto search = [&](Database& holder, std::int64_t first, std::int64_t last) {
    Rows row = holder.query(
        "SELECT position, audit FROM daybook_log "
        "WHERE position BETWEEN ? AND ? ORDER BY position DESC",
        first, last);
    while (row.next() && visit(holder, row.get<LogPosition>(0),
                               row.get<std::string_view>(1).find(mark) != std::string_view::npos)) {
    }
    return !history.next;
  };
  readLog(reading.db, indexed + 1, number(before) - 1, search, Direction::backwards);
  Rows row = reading.db.query(
      "SELECT position FROM daybook_record_history "
      "WHERE master = ? AND key = ? AND position < ? ORDER BY position DESC",
      request.master, request.key, before);
  while (!history.next && row.next()) {
    const auto position = row.get<std::int64_t>(0);
    readLog(reading.db, position, position,
            [&](Database& holder, std::int64_t /*first*/, std::int64_t /*last*/) {
              return visit(holder, LogPosition{position}, true);
            });
  }
  return history;
}

void RecordHistories::indexSome() {
  const auto finished = std::make_shared<bool>(false);
  store_.writer.submit({.run = [finished](Commit& commit) { *finished = indexSlice(commit.db()); },
                        .done =
                            [this, finished](const std::optional<Error>& error) {
                              if (error || *finished || store_.closing) {
                                indexing_ = false;
                                return;
                              }
                              const std::lock_guard lock(mutex_);
                              rest_ = store_.loop.after(index_rest, [this] { indexSome(); });
                            }});
}

}  // namespace daybook
