#include "engine/queues/calls.h"

#include <charconv>

#include "engine/books/journal.h"
#include "engine/queues/steps.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;

// A run of calls shares two commits. It is kept about this short, so that a cancel is prompt.
constexpr std::chrono::microseconds run_time = 20ms;
constexpr std::size_t longest_run = 1024;
constexpr Duration longest_wait = 1h;

std::string describeCall(const ProgramDefinition& program, const CallResult& result) {
  return result.ending == Ending::succeeded
             ? fmt::format("Called {}, which succeeded", program.name)
             : fmt::format("Called {}: {}", program.name, result.message);
}

// An item from before a restore keeps the key that it had, so that a call which was made since the
// backup is recognised.
class IdempotencyKeys {
 public:
  IdempotencyKeys(Database& db, const Log& log, std::string site)
      : log_(log), site_(std::move(site)) {
    Rows row = db.query("SELECT epoch, last_item FROM daybook_epochs ORDER BY rowid");
    while (row.next()) {
      Epoch& epoch = earlier_.emplace_back();
      row.into(epoch.name, epoch.last_item);
    }
  }

  std::string of(const Item& item) const {
    const std::string name = fmt::format("{}-{}", number(item.id), item.refusals);
    const auto epoch = std::ranges::find_if(
        earlier_, [&](const Epoch& each) { return each.last_item >= item.id; });
    return epoch != earlier_.end() ? fmt::format("{}-{}-{}", site_, epoch->name, name)
                                   : log_.outgoingId(site_, name);
  }

 private:
  struct Epoch {
    std::string name;
    ItemId last_item{};
  };

  const Log& log_;
  std::string site_;
  std::vector<Epoch> earlier_;
};

// 0 if it names none.
ItemId itemInKey(std::string_view key) {
  const std::vector<std::string_view> parts = split(key, '-');
  const std::string_view digits = parts.size() < 2 ? "" : parts[parts.size() - 2];
  std::int64_t id = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), id);
  return ItemId{id};
}

}  // namespace

struct Calls::Run {
  std::string queue;
  ProgramDefinition program;
  bool repeatable = false;
  std::vector<ItemId> items;
  OutsideProgram::Stop stop;
  bool stopped = false;
};

Duration backOff(Duration first, std::int64_t failures) {
  Duration wait = first;
  for (; failures > 1 && wait < longest_wait; --failures) {
    wait = std::min(wait * 2, longest_wait);
  }
  return wait;
}

Calls::Calls(Store& store, Catalog& catalog, Books& books, Monitors& monitors, Queues& queues,
             OutsidePrograms& programs)
    : store_(store),
      catalog_(catalog),
      books_(books),
      monitors_(monitors),
      queues_(queues),
      programs_(programs) {
  store.writer.join(*this);
}

std::size_t Calls::runLength(const ProgramDefinition& program, const ItemKind& kind) const {
  // A reply settles its item by itself, so each call is a run of its own.
  const auto found = program.reply ? run_lengths_.end() : run_lengths_.find(program.name);
  return (program.idempotent || kind.redelivers()) && found != run_lengths_.end() ? found->second
                                                                                  : 1;
}

bool Calls::meetsObstacle(Monitor& monitor, const ProgramDefinition& program) const {
  monitor.obstacle = programs_.obstacleTo(program);
  monitor.changed = true;
  return monitor.obstacle.has_value();
}

void Calls::reviewObstacles() {
  for (Monitor& monitor : monitors_.all()) {
    monitor.changed = monitor.changed || monitor.obstacle;
    monitor.obstacle.reset();
  }
  // A monitor whose workers all await replies would not meet it by itself.
  for (const std::shared_ptr<Run>& run : runs_) {
    if (programs_.obstacleTo(run->program)) {
      meetsObstacle(monitors_.named(run->queue), run->program);
    }
  }
}

void Calls::begin(Commit& commit, Monitor& monitor, const ProgramDefinition& program,
                  std::vector<Item>& items) {
  for (Item& item : items) {
    queues_.setState(commit, item, ItemState::running);
  }
  start(commit, monitor, program, items, Awaiting::as_defined);
}

void Calls::start(Commit& commit, Monitor& monitor, const ProgramDefinition& program,
                  std::span<const Item> items, Awaiting awaiting) {
  const ItemKind& kind = queues_.kindOf(items.front());
  auto run =
      std::make_shared<Run>(monitor.name(), program, program.idempotent || kind.redelivers());
  auto calls = std::make_shared<std::vector<Call>>();
  const IdempotencyKeys keys(commit.db(), books_.log, catalog_.current()->site.id);
  for (const Item& item : items) {
    run->items.push_back(item.id);
    Call& call = calls->emplace_back(kind.callFor(item));
    call.id = item.id;
    call.idempotency_key = keys.of(item);
    call.awaiting = awaiting;
    call.repeatable = run->repeatable;
    call.wants_result = program.script.has_value();
    call.timeout = program.timeout;
  }
  ++monitor.busy;
  commit.whenDurable([this, run, calls] { launch(run, std::move(*calls)); });
}

void Calls::launch(const std::shared_ptr<Run>& run, std::vector<Call> calls) {
  runs_.push_back(run);
  const auto on_results = [this, run](std::vector<CallResult> results) {
    const auto kept = std::make_shared<const std::vector<CallResult>>(std::move(results));
    store_.writer.persist(
        {.run = [this, run, kept](Commit& commit) { record(commit, run, *kept); }});
  };
  run->stop = programs_.find(run->program.name)->run(std::move(calls), on_results);
}

void Calls::record(Commit& commit, const std::shared_ptr<Run>& run,
                   const std::vector<CallResult>& results) {
  Monitor& monitor = monitors_.named(run->queue);
  --monitor.busy;
  monitor.changed = true;
  std::chrono::microseconds took{1};
  bool all_succeeded = results.size() == run->items.size();
  for (std::size_t index = 0; index < run->items.size(); ++index) {
    std::optional<Item> found = findItem(commit.db(), run->items[index]);
    if (!found || found->state != ItemState::running ||
        (index < results.size() && results[index].ending == Ending::deferred)) {
      // Its reply has settled it, or will under the next engine.
      all_succeeded = false;
      continue;
    }
    Item& item = *found;
    if (index >= results.size() ||
        (results[index].outage && results[index].ending == Ending::passing)) {
      putBack(commit, item);
    } else if (results[index].ending == Ending::cannot_start) {
      putBack(commit, item);
      failMonitor(commit, monitor, *run, results[index].message);
    } else {
      monitor.failures = monitor.switch_state == Switch::failed ? monitor.failures : 0;
      settle(commit, *run, item, results[index]);
      took += results[index].took;
    }
    all_succeeded = all_succeeded && results[index].ending == Ending::succeeded;
  }
  const std::size_t fitting = results.size() * static_cast<std::size_t>(run_time / 1us) /
                              static_cast<std::size_t>(took / 1us);
  run_lengths_[run->program.name] =
      all_succeeded ? std::clamp<std::size_t>(std::min(fitting, 4 * results.size()), 1, longest_run)
                    : 1;
  commit.whenDurable([this, run] {
    run->stop = {};
    std::erase(runs_, run);
  });
  fill_(commit, monitor);
}

bool Calls::answer(Commit& commit, std::string_view key, const CallResult& result) {
  std::optional<Item> item = findItem(commit.db(), itemInKey(key));
  if (!item || item->result ||
      IdempotencyKeys(commit.db(), books_.log, catalog_.current()->site.id).of(*item) != key) {
    return false;
  }
  const ItemKind& kind = queues_.kindOf(*item);
  const ProgramDefinition* program = kind.programOf(*item);
  const bool running = item->state == ItemState::running;
  const bool in_line = item->state == ItemState::ready || item->state == ItemState::backing_off ||
                       item->state == ItemState::stuck;
  if (program == nullptr || !program->reply || !(running || (in_line && item->uncertain))) {
    return false;
  }
  CallResult timed = result;
  timed.took = std::max(Duration(), commit.now() - item->changed_at);
  if (item->state == ItemState::stuck) {
    queues_.retry(commit, *item);
  }
  if (!running) {
    queues_.setState(commit, *item, ItemState::running);
  }
  settle(commit, Run{item->queue, *program, program->idempotent || kind.redelivers()}, *item,
         timed);
  return true;
}

void Calls::settle(Commit& commit, const Run& run, Item& item, const CallResult& result) {
  // Deliveries are many, and nobody asks about one that went well.
  if (result.ending != Ending::succeeded || !queues_.kindOf(item).redelivers()) {
    addStep(commit, item.id, describeCall(run.program, result), result);
  }
  const bool unknown = result.ending == Ending::unknown;
  if (unknown && (run.stopped || result.outage) && run.repeatable) {
    item.uncertain = true;
    putBack(commit, item);
    return;
  }
  ++item.attempts;
  if (result.ending == Ending::succeeded) {
    item.result = result.result;
    queues_.work(commit, item);
    return;
  }
  // That this call did nothing says nothing of an earlier one under the same key.
  if (result.ending == Ending::refused || (result.ending == Ending::passing && !item.uncertain)) {
    ++item.refusals;
    item.uncertain = false;
  }
  item.uncertain = item.uncertain || unknown;
  if (result.ending == Ending::refused) {
    queues_.stick(commit, item, StuckClass::refused, result.message);
  } else if (unknown && !run.repeatable) {
    queues_.stick(commit, item, StuckClass::outcome_unknown, result.message);
  } else if (item.attempts >= run.program.attempts) {
    queues_.stick(commit, item, StuckClass::exhausted, result.message);
  } else {
    item.message = result.message;
    item.due_at = commit.now() + std::max(backOff(run.program.backoff, item.attempts),
                                          std::min(result.retry_after.value_or(0ms), longest_wait));
    queues_.setState(commit, item, ItemState::backing_off);
  }
}

// Items of a run go back in order, so each finds those ahead of it back already.
void Calls::putBack(Commit& commit, Item& item) {
  const bool behind = item.lane && headOfLane(commit.db(), item.queue, *item.lane)->id != item.id;
  queues_.setState(commit, item, behind ? ItemState::behind : ItemState::ready);
}

void Calls::failMonitor(Commit& commit, Monitor& monitor, const Run& run, std::string_view why) {
  monitors_.endAbnormally(commit, monitor, why);
  if (!monitor.willRestart()) {
    return;
  }
  const auto restart = [this, queue = monitor.name()](Commit& later) {
    for (Monitor& failed : monitors_.all()) {
      if (failed.name() == queue && failed.willRestart()) {
        failed.set(Switch::on, engine_actor, later.now(), "restarted");
        journal(later, "restarted", "monitor " + queue);
      }
    }
  };
  commit.whenDurable([this, restart, queue = monitor.name(),
                      wait = backOff(run.program.backoff, monitor.failures)] {
    restarts_[queue] =
        store_.loop.after(wait, [this, restart] { store_.writer.persist({.run = restart}); });
  });
}

void Calls::stopNow(Commit& commit, std::string queue) {
  commit.whenDurable([this, name = std::move(queue)] {
    for (const std::shared_ptr<Run>& run : runs_) {
      if (run->queue == name) {
        run->stopped = true;
        run->stop();
      }
    }
  });
}

void Calls::recover(Commit& commit) {
  for (Monitor& monitor : monitors_.all()) {
    std::vector<ItemId> running;
    for (Rows row = commit.db().query(
             "SELECT id FROM daybook_items WHERE queue = ? AND state = 'running' ORDER BY id",
             monitor.name());
         row.next();) {
      running.push_back(row.get<ItemId>(0));
    }
    for (const ItemId id : running) {
      Item item = findItem(commit.db(), id).value();
      const ItemKind& kind = queues_.kindOf(item);
      const ProgramDefinition* program = kind.programOf(item);
      item.uncertain = true;
      if (kind.redelivers() || (program != nullptr && program->idempotent)) {
        putBack(commit, item);
      } else if (program != nullptr && program->reply) {
        start(commit, monitor, *program, {&item, 1}, Awaiting::earlier_reply);
      } else {
        ++item.attempts;
        queues_.stick(commit, item, StuckClass::outcome_unknown,
                      "The engine stopped while its program was running");
      }
    }
  }
}

void Calls::reload(Database& /*db*/) {
  for (const std::shared_ptr<Run>& run : runs_) {
    ++monitors_.named(run->queue).busy;
  }
}

void Calls::publish() {
  if (defined_ != catalog_.current()) {
    defined_ = catalog_.current();
    programs_.define(defined_->programs);
    run_lengths_.clear();
  }
}

}  // namespace daybook
