#include "engine/upkeep/history.h"

#include "engine/books/journal.h"
#include "engine/store/awaiting.h"
#include "engine/upkeep/archive_file.h"
#include "engine/upkeep/spare_memory.h"

namespace daybook {
namespace {

constexpr Duration tidy_every = std::chrono::hours(1);

// [history]
struct HistoryDefinition {
  // Complete days stay in the database for ever without it.
  std::optional<Duration> keep;
  Duration expire{};
};

void readHistory(const Section& root, Definitions& definitions) {
  const Section section = root.table("history");
  definitions.setPart(HistoryDefinition{
      section.duration("keep"), section.duration("expire").value_or(std::chrono::days(30))});
}

std::int64_t expireOutput(Commit& commit, Instant before) {
  commit.db().run(R"(UPDATE daybook_steps SET output = '' WHERE rowid IN (
                       SELECT rowid FROM daybook_steps INDEXED BY daybook_steps_with_output
                       WHERE output <> '' AND at < ? AND item NOT IN (SELECT id FROM daybook_items)
                       LIMIT 200))",
                  before);
  return commit.db().changes();
}

struct DayEnd {
  Date date;
  std::int64_t last_position = 0;
};

// The oldest complete day before `kept` that ends after `archived`. Where two days' entries mingle,
// it ends before the first of the later day's, and its other entries go with that day.
std::optional<DayEnd> nextDayEnd(Database& db, std::int64_t archived, Date kept) {
  for (Rows row = db.query(R"(SELECT date, last, min(first) OVER later - 1 FROM (
                                SELECT date, min(first_position) AS first, max(last_position) AS last
                                FROM daybook_totals GROUP BY date)
                              WINDOW later AS (ORDER BY date ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)
                              ORDER BY date)");
       row.next();) {
    const auto [date, last, before_later] =
        row.as<Date, std::int64_t, std::optional<std::int64_t>>();
    if (date >= kept || dayState(db, date) != DayState::complete) {
      break;
    }
    if (const std::int64_t end = std::min(last, before_later.value_or(last)); end > archived) {
      return DayEnd{date, end};
    }
  }
  return std::nullopt;
}

}  // namespace

History::History(Store& store, Catalog& catalog, Operations& operations, Books& books)
    : store_(store), catalog_(catalog) {
  books.conditions.push_back(this);
  catalog.addReader(readHistory);
  operations.serve<protocol::ArchiveHistory>([this](const auto& /*request*/, const auto& reply) {
    store_.background.post([this, reply] { reply.guard([&] { reply(tidy()); }); });
  });
}

std::int64_t History::repeat(const std::function<std::int64_t(Commit&)>& slice) {
  std::int64_t sum = 0;
  for (std::int64_t count = 1; count > 0 && !store_.closing; sum += count) {
    awaitAlone(store_.writer, [&](Commit& commit) { count = slice(commit); });
  }
  return sum;
}

std::int64_t History::lastToSpare(Database& db, const Definitions& definitions) const {
  std::int64_t last = std::numeric_limits<std::int64_t>::max();
  for (const Need& need : needs_) {
    if (const std::optional<LogPosition> first = need(db, definitions)) {
      last = std::min(last, number(*first) - 1);
    }
  }
  return last;
}

bool History::archiveNextDay(const Definitions& definitions, protocol::Archived& done) {
  const Date kept = definitions.site.time_zone.dateAt(store_.clock.now() -
                                                      *definitions.part<HistoryDefinition>().keep);
  std::int64_t archived = 0;
  std::optional<DayEnd> day;
  if (const Readers::Snapshot snapshot = store_.readers.snapshot(); !store_.closing) {
    archived = lastArchived(snapshot.db());
    day = nextDayEnd(snapshot.db(), archived, kept);
    if (day && day->last_position > lastToSpare(snapshot.db(), definitions)) {
      day.reset();
    }
  }
  if (!day) {
    return false;
  }
  const Archive archive = writeArchive(store_, day->date, archived + 1, day->last_position);
  awaitAlone(store_.writer, [&](Commit& commit) {
    commit.db().run("INSERT INTO daybook_archives VALUES (?, ?, ?, ?, ?)", archive.last_position,
                    archive.first_position, archive.name, archive.sha256, archive.transactions);
    journal(commit, "archived", fmt::format("day {}", day->date.text()), archive.path());
  });
  giveBackSpareMemory();
  done.files.push_back(archive.path());
  done.transactions += archive.transactions;
  return true;
}

protocol::Archived History::tidy() {
  const std::lock_guard tidying(tidying_);
  const std::shared_ptr<const Definitions> definitions = catalog_.published();
  const auto& defined = definitions->part<HistoryDefinition>();
  protocol::Archived done;
  done.expired =
      repeat([&](Commit& commit) { return expireOutput(commit, commit.now() - defined.expire); });
  // The log's last entry always stays, because it tells the next position and id.
  const auto remove_archived = [this](Commit& commit) {
    Database& db = commit.db();
    db.run(R"(DELETE FROM daybook_log WHERE position <= min(?,
                (SELECT min(position) + 999 FROM daybook_log),
                (SELECT max(position) - 1 FROM daybook_log)))",
           std::min(lastArchived(db), lastToSpare(db, *catalog_.current())));
    return db.changes();
  };
  do {
    repeat(remove_archived);
  } while (defined.keep && archiveNextDay(*definitions, done));
  const std::lock_guard lock(mutex_);
  failure_.reset();
  return done;
}

void History::tidyIfDue() {
  const Instant now = store_.clock.now();
  const std::int64_t version = catalog_.published()->version;
  if (version == 0 ||
      (version == tidied_version_ && std::chrono::abs(now - tidied_at_) < tidy_every)) {
    return;
  }
  tidied_at_ = now;
  tidied_version_ = version;
  try {
    tidy();
  } catch (const std::exception& error) {
    const std::lock_guard lock(mutex_);
    failure_ = error.what();
  }
}

std::vector<Finding> History::alarms(Database& /*db*/, const Definitions& /*definitions*/,
                                     Instant /*now*/) const {
  const std::lock_guard lock(mutex_);
  if (!failure_) {
    return {};
  }
  return {{"archive_failed", "history", "Old history could not be archived: " + *failure_}};
}

}  // namespace daybook
