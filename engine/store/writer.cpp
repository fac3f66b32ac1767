#include "engine/store/writer.h"

#include <spdlog/spdlog.h>
#include <sqlite3.h>

#include <algorithm>
#include <future>
#include <ranges>

#include "engine/store/checkpoints.h"
#include "engine/store/damage.h"
#include "engine/store/schema.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;

// A commit takes no further command after this, so that the first is not kept waiting.
constexpr auto commit_time = 20ms;
constexpr int most_rounds = 8;
constexpr auto fault_pause = 1s;

// One failing effect must not keep the others from running, or the writer from its next turn.
void runEffect(const Task& effect) {
  try {
    effect();
  } catch (const std::exception& error) {
    spdlog::error("an effect of a commit failed: {}", error.what());
  }
}

}  // namespace

struct Writer::Turn {
  std::vector<Command> commands;
  // How many of them this commit is for. The rest go back to the front of the line.
  std::size_t count = 0;
  // The one that is running; `count` once all have run.
  std::size_t running = 0;
  bool redone = false;
  std::optional<Error> error;
  std::vector<Task> afterwards;
};

Writer::Writer(const std::filesystem::path& file, EventLoop& loop, const Clock& clock)
    : db_(file, Database::Access::write), loop_(loop), clock_(clock) {
  prepareStore(db_);
  checkpoints_ = std::make_unique<Checkpoints>(db_, file);
}

Writer::~Writer() = default;

void Writer::submit(Command command) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(command));
  if (!std::exchange(busy_, true)) {
    loop_.defer([this] { gather(0, 0); });
  }
}

void Writer::persist(Command command) {
  Command attempt = command;
  attempt.done = [this, again = std::move(command)](const std::optional<Error>& error) {
    if (error && error->code() == ErrorCode::unavailable) {
      const std::lock_guard lock(mutex_);
      paused_.push_back(again);
      if (paused_.size() == 1) {
        pause_ = loop_.after(fault_pause, [this] {
          std::unique_lock taking(mutex_);
          std::vector<Command> due = std::exchange(paused_, {});
          taking.unlock();
          for (Command& each : due) {
            persist(std::move(each));
          }
        });
      }
    } else if (again.done) {
      again.done(error);
    } else if (error) {
      spdlog::error("the engine could not keep a record: {}", error->what());
    }
  };
  submit(std::move(attempt));
}

void Writer::await(std::function<void(Commit&)> run) {
  const auto outcome = std::make_shared<std::promise<std::optional<Error>>>();
  auto answer = outcome->get_future();
  submit({.run = std::move(run),
          .done = [outcome](const std::optional<Error>& error) { outcome->set_value(error); }});
  if (const std::optional<Error> error = answer.get()) {
    throw Error(*error);
  }
}

void Writer::discardCommands() {
  // Dropping one may submit another.
  busy_ = true;
  while (!waiting_.empty() || !paused_.empty()) {
    const auto dropped = std::pair(std::exchange(waiting_, {}), std::exchange(paused_, {}));
  }
}

// While each round of the loop brings more commands, they are worth waiting for: they share a sync.
void Writer::gather(std::size_t seen, int rounds) {
  std::unique_lock lock(mutex_);
  const std::size_t waiting = waiting_.size();
  lock.unlock();
  if (waiting > seen && rounds < most_rounds) {
    loop_.defer([this, waiting, rounds] { gather(waiting, rounds + 1); });
  } else {
    takeTurn();
  }
}

void Writer::takeTurn() {
  Turn turn;
  std::unique_lock lock(mutex_);
  const auto shared = [](const Command& command) { return command.mode == Command::Mode::shared; };
  do {
    turn.commands.push_back(std::move(waiting_.front()));
    waiting_.pop_front();
  } while (!waiting_.empty() && shared(turn.commands.front()) && shared(waiting_.front()));
  lock.unlock();

  turn.count = turn.commands.size();
  loop_.runCovered([&] { carryOut(turn); });

  lock.lock();
  for (; turn.commands.size() > turn.count; turn.commands.pop_back()) {
    waiting_.push_front(std::move(turn.commands.back()));
  }
  busy_ = !waiting_.empty();
  if (busy_) {
    loop_.defer([this] { gather(0, 0); });
  }
  lock.unlock();

  for (const Command& command : turn.commands) {
    if (command.done) {
      runEffect([&] { command.done(turn.error); });
    }
  }
  std::ranges::for_each(turn.afterwards, runEffect);
}

void Writer::carryOut(Turn& turn) {
  while (true) {
    try {
      transact(turn);
      return;
    } catch (const Redo&) {
      rollBack();
      turn.redone = true;
    } catch (const std::exception& failure) {
      rollBack();
      const auto* sql = dynamic_cast<const SqlError*>(&failure);
      if (sql != nullptr && sql->isFault()) {
        turn.error = *sql;
        const auto lock = viewLock();
        if (fault_ && tellsOfDamage(*fault_)) {
          return;
        }
        if (std::exchange(fault_, sql->what()) != sql->what()) {
          spdlog::error("work is paused: {}", sql->what());
        }
        return;
      }
      if (turn.running == 0 || turn.count == 1) {
        turn.count = 1;
        turn.error = currentError();
        return;
      }
      // Those before the offender commit first. It then fails, or not, on what they left.
      turn.count = turn.running < turn.count ? turn.running : 1;
    }
  }
}

void Writer::transact(Turn& turn) {
  turn.running = 0;
  const auto deadline = std::chrono::steady_clock::now() + commit_time;
  db_.run("BEGIN IMMEDIATE");
  if (stale_) {
    for (Participant* participant : participants_) {
      participant->reload(db_);
    }
    stale_ = false;
  }
  const std::int64_t changes_before = db_.totalChanges();
  Commit commit(db_, clock_.now(), turn.redone);
  while (turn.running < turn.count) {
    const Command& command = turn.commands[turn.running];
    commit.actor_ = command.actor;
    command.run(commit);
    if (++turn.running < turn.count && std::chrono::steady_clock::now() > deadline) {
      turn.count = turn.running;
    }
  }
  commit.actor_ = engine_actor;
  for (Participant* participant : participants_ | std::views::reverse) {
    participant->flush(commit);
  }
  if (turn.commands.front().mode == Command::Mode::dry_run) {
    rollBack();
    return;
  }
  // More writes could spread the damage, and would be lost by the restore.
  if (fault_ && tellsOfDamage(*fault_) && db_.totalChanges() != changes_before) {
    throw SqlError(SQLITE_CORRUPT, {});
  }
  db_.run("COMMIT");

  auto lock = viewLock();
  if (db_.totalChanges() != changes_before) {
    ++revision_;
    fault_.reset();
  }
  for (Participant* participant : participants_) {
    participant->publish();
  }
  lock.unlock();
  std::ranges::for_each(commit.when_durable_, runEffect);
  turn.afterwards = std::move(commit.afterwards_);
}

void Writer::rollBack() {
  stale_ = true;
  // Some failures have ended the transaction already.
  if (db_.inTransaction()) {
    runEffect([this] { db_.run("ROLLBACK"); });
  }
}

}  // namespace daybook
