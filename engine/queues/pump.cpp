#include "engine/queues/pump.h"

#include "engine/loop/wall_timer.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;

constexpr auto pump_time = 20ms;
// A slice goes on past its time while its items are this quick and it has not yet taken more than
// came in. Otherwise a few senders at full speed would keep a backlog growing for ever.
constexpr auto quick_item = 20us;
constexpr std::int64_t most_owed = 10'000;
constexpr std::int64_t items_a_read = 128;
constexpr std::int64_t releases_a_commit = 2000;

ItemId lastToTake(const Monitor& monitor) {
  return monitor.stop_after.value_or(ItemId{std::numeric_limits<std::int64_t>::max()});
}

// Up to `most` of them after `after`, oldest first, and no more than fit comfortably in memory.
std::vector<Item> readItems(Database& db, const Monitor& monitor, ItemState state, ItemId after,
                            std::int64_t most) {
  std::vector<Item> items;
  std::size_t bytes = 0;
  for (Rows row = db.query("SELECT * FROM daybook_items INDEXED BY daybook_items_by_state "
                           "WHERE queue = ? AND state = ? AND id > ? AND id <= ? ORDER BY id",
                           monitor.name(), state, after, lastToTake(monitor));
       std::ssize(items) < most && bytes < limits::mebibyte && row.next();) {
    bytes += items.emplace_back(itemFrom(row)).data.size();
  }
  return items;
}

}  // namespace

Pump::Pump(Store& store, Monitors& monitors, Queues& queues, Calls& calls)
    : store_(store), monitors_(monitors), queues_(queues), calls_(calls) {
  store.writer.join(*this);
  calls.onWorkerFree([this](Commit& commit, Monitor& monitor) { fill(commit, monitor, {}); });
}

void Pump::setEnabled(Commit& commit, bool enabled) {
  monitors_.setEnabled(enabled);
  if (enabled) {
    releaseDue(commit, ItemState::scheduled, commit.now());
  }
}

void Pump::flush(Commit& commit) {
  if (queues_.takeTimesChanged() || monitors_.reloaded()) {
    setTimers(commit);
  }
  for (const Monitor& monitor : monitors_.all()) {
    if (monitor.came_in > monitor.went_out && monitor.canTake()) {
      owed_ = std::min(most_owed, owed_ + (monitor.came_in - monitor.went_out) * 3 / 2);
    }
  }
  if (awake_ || !monitors_.enabled() || std::ranges::none_of(monitors_.all(), &Monitor::canTake)) {
    return;
  }
  commit.whenDurable([this] {
    awake_ = true;
    store_.writer.persist(
        {.run = [this](Commit& own) { slice(own); }, .mode = Command::Mode::alone});
  });
}

void Pump::slice(Commit& commit) {
  awake_ = false;
  const Deadline deadline = std::chrono::steady_clock::now() + pump_time;
  std::vector<Monitor>& monitors = monitors_.all();
  // A redo must meet the same items in the same order, so the turn moves on only afterwards.
  std::size_t turn = turn_;
  for (std::size_t visited = 0; visited < monitors.size(); ++visited) {
    if (!fill(commit, monitors[turn++ % monitors.size()], deadline)) {
      break;
    }
  }
  commit.whenDurable([this, turn] {
    turn_ = turn;
    owed_ = 0;
  });
}

bool Pump::fill(Commit& commit, Monitor& monitor, std::optional<Deadline> deadline) {
  std::int64_t most = 1;
  std::int64_t worked = 0;
  const auto is_over = [&] {
    const std::int64_t earned = ++worked < owed_ ? worked : 0;
    return std::chrono::steady_clock::now() > *deadline + earned * quick_item;
  };
  while (monitors_.enabled() && monitor.canTake()) {
    std::vector<Item> items = readItems(commit.db(), monitor, ItemState::ready, {}, most);
    if (items.empty()) {
      monitor.at_shutdown_message = monitor.changed = true;
    }
    most = items_a_read;
    for (Item& item : items) {
      const ProgramDefinition* program = queues_.kindOf(item).programOf(item);
      if (program != nullptr && program->kind != ProgramKind::sql && !item.result) {
        if (!calls_.meetsObstacle(monitor, *program)) {
          startRun(commit, monitor, *program, std::move(item));
        }
        most = 1;
        break;
      }
      if (!deadline || !queues_.work(commit, item) || is_over()) {
        return false;
      }
    }
  }
  return true;
}

void Pump::startRun(Commit& commit, Monitor& monitor, const ProgramDefinition& program,
                    Item first) {
  const ItemKind& kind = queues_.kindOf(first);
  const bool in_line = monitor.definition.order == Order::ordered;
  // What is ready is shared among all the workers.
  const std::int64_t share =
      in_line ? monitor.count(ItemState::behind) + 1
              : (monitor.count(ItemState::ready) + monitor.workers() - 1) / monitor.workers();
  const auto length = std::min(share, static_cast<std::int64_t>(calls_.runLength(program, kind)));
  const ItemId first_id = first.id;
  std::vector<Item> run;
  run.push_back(std::move(first));
  // A `then` script that fails must hold back the next call in line.
  if (length > 1 && !(in_line && program.script)) {
    const std::optional<ItemId> stuck =
        in_line && monitor.count(ItemState::stuck) > 0
            ? firstItem(commit.db(), monitor.name(), ItemState::stuck)
            : std::nullopt;
    for (Item& item :
         readItems(commit.db(), monitor, in_line ? ItemState::behind : ItemState::ready,
                   in_line ? ItemId{} : first_id, length - 1)) {
      if (item.id > first_id && !(stuck && stuck < item.id) && !item.result &&
          item.kind == kind.name() && kind.programOf(item) == &program) {
        run.push_back(std::move(item));
      } else if (in_line || !kind.redelivers()) {
        // Only deliveries pass each other, since those of an event's adapters alternate.
        break;
      }
    }
  }
  calls_.begin(commit, monitor, program, run);
}

void Pump::releaseDue(Commit& commit, ItemState state, Instant up_to) {
  for (std::int64_t released = 0; released < releases_a_commit; ++released) {
    const auto id = commit.db().value<ItemId>(
        "SELECT id FROM daybook_items INDEXED BY daybook_items_by_due "
        "WHERE state = ? AND due_at <= ? ORDER BY due_at",
        state, up_to);
    if (!id) {
      break;
    }
    Item item = findItem(commit.db(), *id).value();
    state == ItemState::scheduled ? queues_.release(commit, item, item.key)
                                  : queues_.setState(commit, item, ItemState::ready);
  }
  setTimers(commit);
}

void Pump::setTimers(Commit& commit) {
  for (const ItemState state : {ItemState::backing_off, ItemState::scheduled}) {
    EventLoop::Timer& timer = state == ItemState::scheduled ? schedule_ : back_off_;
    Rows next = commit.db().query(
        "SELECT due_at, changed_at FROM daybook_items INDEXED BY daybook_items_by_due "
        "WHERE state = ? AND due_at IS NOT NULL ORDER BY due_at",
        state);
    if (!next.next()) {
      commit.whenDurable([&timer] { timer.reset(); });
      continue;
    }
    const auto due = next.get<Instant>(0);
    const Task release = [this, state, due] {
      store_.writer.persist({.run = [this, state, due](Commit& later) {
        releaseDue(later, state, std::max(due, later.now()));
      }});
    };
    // A back-off is a length of time, which a clock that was put back must not stretch.
    const Duration wait = due - std::max(commit.now(), next.get<Instant>(1));
    commit.whenDurable([this, &timer, state, due, wait, release] {
      timer = state == ItemState::scheduled ? atWallTime(store_.loop, store_.clock, due, release)
                                            : store_.loop.after(wait, release);
    });
  }
}

}  // namespace daybook
