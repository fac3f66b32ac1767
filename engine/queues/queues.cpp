#include "engine/queues/queues.h"

#include "engine/queues/cause.h"
#include "engine/queues/steps.h"

namespace daybook {
namespace {

std::optional<std::string_view> laneOf(const Monitor& monitor, std::string_view order_key) {
  if (monitor.definition.order == Order::unordered) {
    return std::nullopt;
  }
  return monitor.definition.order == Order::keyed ? order_key : "";
}

std::optional<ItemId> firstInLane(Database& db, std::string_view queue, std::string_view lane) {
  return db.value<ItemId>("SELECT min(id) FROM daybook_items WHERE queue = ? AND lane = ?", queue,
                          lane);
}

bool isLaneTaken(Database& db, const Monitor& monitor, std::optional<std::string_view> lane) {
  return lane && monitor.unfinished() > 0 && firstInLane(db, monitor.name(), *lane);
}

}  // namespace

ItemKind& Queues::kindOf(const Item& item) const {
  const auto found = std::ranges::find(kinds_, item.kind, &ItemKind::name);
  if (found == kinds_.end()) {
    fail(ErrorCode::internal, "item {} is of the unknown kind {}", number(item.id), item.kind);
  }
  return **found;
}

bool Queues::mayWorkAtOnce(Commit& commit, const Monitor& monitor,
                           std::string_view order_key) const {
  return monitors_.enabled() && !commit.redone() && monitor.switch_state == Switch::on &&
         !monitor.stop_after && monitor.count(ItemState::ready) == 0 &&
         monitor.busy < monitor.workers() &&
         !isLaneTaken(commit.db(), monitor, laneOf(monitor, order_key));
}

void Queues::passThrough(Monitor& monitor) {
  ++monitor.came_in;
  ++monitor.went_out;
}

void Queues::takePlace(Commit& commit, Item& item, std::string_view order_key) const {
  const Monitor& monitor = monitors_.named(item.queue);
  const std::optional<std::string_view> lane = laneOf(monitor, order_key);
  item.state = isLaneTaken(commit.db(), monitor, lane) ? ItemState::behind : ItemState::ready;
  item.lane = lane;
  item.due_at.reset();
}

void Queues::insert(Commit& commit, Item& item) {
  item.changed_at = commit.now();
  insertItem(commit.db(), item);
  Monitor& monitor = monitors_.named(item.queue);
  monitor.add(item.state, 1);
  ++monitor.came_in;
  times_changed_ = times_changed_ || item.due_at;
}

void Queues::add(Commit& commit, Item& item, std::string_view order_key) {
  if (item.state != ItemState::scheduled && item.state != ItemState::held) {
    takePlace(commit, item, order_key);
  }
  insert(commit, item);
}

void Queues::addRefused(Commit& commit, Item& item, std::string_view order_key,
                        std::string message) {
  takePlace(commit, item, order_key);
  item.state = ItemState::stuck;
  item.attempts = 1;
  markStuck(commit, item, kindOf(item).classOfFailure(), std::move(message));
  insert(commit, item);
}

void Queues::release(Commit& commit, Item& item, std::string_view order_key) {
  const ItemState from = item.state;
  takePlace(commit, item, order_key);
  setState(commit, item, std::exchange(item.state, from));
}

void Queues::withdraw(Commit& commit, Item& item, ItemState to) {
  const Item placed = item;
  item.lane.reset();
  setState(commit, item, to);
  leaveLane(commit, placed);
}

void Queues::setState(Commit& commit, Item& item, ItemState to) {
  const auto timed = [](ItemState state) {
    return state == ItemState::backing_off || state == ItemState::scheduled;
  };
  Monitor& monitor = monitors_.named(item.queue);
  monitor.add(item.state, -1);
  monitor.add(to, 1);
  times_changed_ = times_changed_ || timed(item.state) || timed(to);
  if (!timed(to) && to != ItemState::held) {
    item.due_at.reset();
  }
  item.state = to;
  item.changed_at = commit.now();
  updateItem(commit.db(), item);
}

void Queues::markStuck(Commit& commit, Item& item, StuckClass stuck_class, std::string message) {
  item.stuck_class = stuck_class;
  item.cause = causeOf(message, item.key, item.data);
  item.message = std::move(message);
  addStep(commit, item.id, "Stuck: " + item.message);
  kindOf(item).setStuck(commit, item, true);
  watches_.settled(item.id);
}

void Queues::stick(Commit& commit, Item& item, StuckClass stuck_class, std::string message) {
  markStuck(commit, item, stuck_class, std::move(message));
  setState(commit, item, ItemState::stuck);
}

void Queues::retry(Commit& commit, Item& item) {
  kindOf(item).setStuck(commit, item, false);
  item.stuck_class.reset();
  item.cause.reset();
  item.attempts = 0;
  // A restore can make several of one lane stuck.
  const bool behind = item.lane && headOfLane(commit.db(), item.queue, *item.lane)->id != item.id;
  setState(commit, item, behind ? ItemState::behind : ItemState::ready);
}

void Queues::discard(Commit& commit, Item& item) {
  ItemKind& kind = kindOf(item);
  if (item.state == ItemState::stuck) {
    kind.setStuck(commit, item, false);
  }
  kind.discard(commit, item);
  watches_.discarded(commit, item.id);
  remove(commit, item);
}

std::optional<std::string> Queues::attempt(Commit& commit, const Item& item) {
  ItemKind& kind = kindOf(item);
  const auto run = [&] { kind.run(commit, item); };
  if (!kind.guardsItself()) {
    const ProgramDefinition* program = kind.programOf(item);
    const Duration timeout = program != nullptr ? scriptTimeout(*program) : std::chrono::seconds(5);
    return sandbox_.attempt(commit, {item.id, timeout}, std::cref(run));
  }
  try {
    run();
    return std::nullopt;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::unavailable) {
      throw;
    }
    return error.what();
  }
}

bool Queues::work(Commit& commit, Item& item) {
  ItemKind& kind = kindOf(item);
  if (auto failure = attempt(commit, item)) {
    item.attempts += item.state == ItemState::running ? 0 : 1;
    stick(commit, item, kind.classOfFailure(), std::move(*failure));
    return !sandbox_.lastAttemptWasCostly();
  }
  kind.finish(commit, item);
  ++monitors_.named(item.queue).went_out;
  remove(commit, item);
  return true;
}

void Queues::remove(Commit& commit, const Item& item) {
  deleteItem(commit.db(), item.id);
  monitors_.named(item.queue).add(item.state, -1);
  watches_.settled(item.id);
  leaveLane(commit, item);
}

// The next in the lane may be running already, as part of the same run of calls.
void Queues::leaveLane(Commit& commit, const Item& item) {
  Monitor& monitor = monitors_.named(item.queue);
  if (!item.lane || item.state == ItemState::behind || monitor.count(ItemState::behind) == 0) {
    return;
  }
  commit.db().run("UPDATE daybook_items SET state = 'ready' WHERE id = ? AND state = 'behind'",
                  firstInLane(commit.db(), item.queue, *item.lane));
  const std::int64_t moved = commit.db().changes();
  monitor.add(ItemState::behind, -moved);
  monitor.add(ItemState::ready, moved);
}

}  // namespace daybook
