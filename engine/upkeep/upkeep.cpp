#include "engine/upkeep/upkeep.h"

#include <spdlog/spdlog.h>

#include "engine/books/journal.h"
#include "engine/days/close_table.h"
#include "engine/store/awaiting.h"
#include "engine/store/damage.h"
#include "engine/store/schema.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

constexpr Duration duty_pause{500};

bool mayHaveBeenCalled(const Item& item, const ItemKind& kind, Instant now) {
  const ProgramDefinition* program = kind.programOf(item);
  return program != nullptr && program->kind != ProgramKind::sql && !program->idempotent &&
         !kind.redelivers() && !item.result &&
         (item.state != ItemState::scheduled || item.due_at <= now);
}

std::int64_t doubtCalls(Commit& commit, Queues& queues) {
  std::int64_t count = 0;
  for (std::optional id = ItemId{};
       (id = commit.db().value<ItemId>("SELECT min(id) FROM daybook_items WHERE id > ?", id));) {
    Item item = findItem(commit.db(), *id).value();
    if (!mayHaveBeenCalled(item, queues.kindOf(item), commit.now())) {
      continue;
    }
    if (item.state == ItemState::stuck) {
      queues.retry(commit, item);
    } else if (item.state == ItemState::scheduled || item.state == ItemState::held) {
      queues.release(commit, item, item.key);
    }
    item.uncertain = true;
    queues.stick(commit, item, StuckClass::outcome_unknown,
                 "The site was restored, and its program may have been called since the backup");
    ++count;
  }
  return count;
}

}  // namespace

Upkeep::Upkeep(Store& store, Catalog& catalog, Operations& operations, Books& books,
               Verifier& verifier)
    : backups(store, catalog, operations, books, verifier),
      history(store, catalog, operations, books),
      store_(store),
      catalog_(catalog) {}

void Upkeep::settleRestore(Commit& commit, Queues& queues, Closing& closing) {
  Database& db = commit.db();
  const auto source = storedFact<std::string>(db, "restored_from");
  if (!source) {
    return;
  }
  db.run("DELETE FROM daybook_facts WHERE name = 'restored_from'");
  std::string detail = fmt::format("From {}.", *source);
  if (const std::int64_t calls = doubtCalls(commit, queues); calls > 0) {
    detail +=
        fmt::format("\nStuck as outcome unknown: {} that may have been made since the backup.",
                    counted(calls, "call"));
  }
  db.run("UPDATE daybook_schedules SET held = 1");
  if (db.changes() > 0) {
    detail += fmt::format("\nHeld until released: {}.", counted(db.changes(), "daily job"));
  }
  if (readClose(db, *catalog_.current(), nextDayToEnd(db)).isUnderWay()) {
    detail += fmt::format("\nThe end of {} was under way, and waits to be resumed.",
                          closing.stopWaiting(commit, "the site was restored").text());
  }
  backups.skipWhatIsDue(commit);
  journal(commit, "restored", "database", detail);
}

void Upkeep::start() {
  keepDoing(timers_[0], [this] { probeStore(); });
  keepDoing(timers_[1], [this] { backups.makeIfDue(); });
  keepDoing(timers_[2], [this] { history.tidyIfDue(); });
}

void Upkeep::keepDoing(EventLoop::Timer& timer, const Task& duty) {
  const std::lock_guard lock(mutex_);
  timer = store_.background.after(duty_pause, [this, &timer, duty] {
    if (store_.closing) {
      return;
    }
    try {
      duty();
    } catch (const Error& error) {
      spdlog::debug("upkeep must wait: {}", error.what());
    }
    keepDoing(timer, duty);
  });
}

// Only a commit clears a fault, and on a quiet site there might be none for hours.
void Upkeep::probeStore() {
  std::unique_lock view = store_.writer.viewLock();
  const std::optional<std::string> fault = store_.writer.fault();
  view.unlock();
  // A write this small may fit a disk that is still too full for work.
  std::error_code unknown;
  if (fault && !tellsOfDamage(*fault) &&
      std::filesystem::space(store_.folder, unknown).available >= limits::mebibyte) {
    tryCommit(store_.writer,
              [](Commit& commit) { storeFact(commit.db(), "recovered_at", commit.now()); });
  }
}

}  // namespace daybook
