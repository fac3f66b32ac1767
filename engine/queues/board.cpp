#include "engine/queues/board.h"

#include "engine/values/text.h"

namespace daybook {
namespace {

std::optional<Instant> oldestWaiting(Database& db, const Monitor& monitor) {
  std::optional<ItemId> oldest;
  for (const ItemState state :
       {ItemState::ready, ItemState::behind, ItemState::backing_off, ItemState::running}) {
    const auto first = monitor.count(state) > 0 ? firstItem(db, monitor.name(), state) : oldest;
    oldest = !oldest || first < oldest ? first : oldest;
  }
  return oldest ? db.value<Instant>("SELECT accepted_at FROM daybook_items WHERE id = ?", oldest)
                : std::nullopt;
}

// A lane that is held up soon has the oldest of all the items that stand behind another.
std::optional<protocol::Blocker> blockerOf(Database& db, const Monitor& monitor) {
  const std::int64_t behind = monitor.count(ItemState::behind);
  if (monitor.count(ItemState::stuck) + monitor.count(ItemState::backing_off) == 0 ||
      (behind == 0 && monitor.definition.order != Order::ordered)) {
    return std::nullopt;
  }
  const auto lane = db.value<std::string>("SELECT lane FROM daybook_items WHERE id = ?",
                                          firstItem(db, monitor.name(), ItemState::behind));
  const std::optional<Item> head = headOfLane(db, monitor.name(), lane.value_or(""));
  if (!head || (head->state != ItemState::stuck && head->state != ItemState::backing_off)) {
    return std::nullopt;
  }
  return protocol::Blocker{head->id,      head->type,       head->key,
                           head->message, head->changed_at, behind};
}

bool isHeldUp(const Monitor& monitor) {
  return monitor.switch_state == Switch::on && monitor.isObstructed();
}

protocol::QueueStatus statusOf(Database& db, const Monitor& monitor) {
  return {.name = monitor.name(),
          .state = monitor.state(),
          .depth = monitor.unfinished() - monitor.count(ItemState::stuck),
          .stuck = monitor.count(ItemState::stuck),
          .order = monitor.definition.order,
          .workers = monitor.workers(),
          .busy_workers = monitor.busy,
          .oldest = oldestWaiting(db, monitor),
          .by = monitor.actor,
          .since = monitor.since,
          .why = isHeldUp(monitor) ? monitor.obstacle->why : monitor.why,
          .shutdown_queued = monitor.stop_after.has_value(),
          .blocker = blockerOf(db, monitor)};
}

}  // namespace

std::int64_t Board::second() const {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::steady_clock::now() - started_)
      .count();
}

std::vector<protocol::QueueStatus> Board::statuses() const {
  std::vector<protocol::QueueStatus> all;
  for (const Entry& entry : entries_) {
    protocol::QueueStatus& status = all.emplace_back(entry.status);
    std::tie(status.in_rate, status.out_rate) = entry.traffic.rates(second());
  }
  return all;
}

const Board::Entry& Board::entry(std::string_view queue) const {
  for (const Entry& entry : entries_) {
    if (entry.status.name == queue) {
      return entry;
    }
  }
  fail(ErrorCode::not_found, "there is no monitor {}", cited(queue));
}

protocol::Trends Board::trends() const {
  const std::int64_t now = second();
  // Finer at first, so that a chart has a line within seconds of the start.
  const std::int64_t step = now < 60 ? 1 : Traffic::step_seconds;
  const std::int64_t end = now / step;
  protocol::Trends trends{store_.clock.now() - std::chrono::seconds(now % step),
                          std::chrono::seconds(step)};
  for (const Entry& entry : entries_) {
    trends.queues.push_back(
        entry.traffic.trend(std::max<std::int64_t>(0, end - Traffic::steps), end, step));
    trends.queues.back().name = entry.status.name;
  }
  return trends;
}

void Board::flush(Commit& commit) {
  staged_.clear();
  for (const Monitor& monitor : monitors_->all()) {
    staged_.push_back(monitor.changed || monitors_->reloaded()
                          ? std::optional(statusOf(commit.db(), monitor))
                          : std::nullopt);
  }
}

void Board::publish() {
  const std::vector<Monitor>& monitors = monitors_->all();
  if (monitors_->reloaded()) {
    std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(monitors.size()));
    for (Entry& entry : old) {
      const auto kept = std::ranges::find(monitors, entry.status.name, &Monitor::name);
      if (kept != monitors.end()) {
        entries_[static_cast<std::size_t>(kept - monitors.begin())] = std::move(entry);
      }
    }
  }
  enabled_ = monitors_->enabled();
  idle_ = true;
  for (std::size_t index = 0; index < monitors.size(); ++index) {
    const Monitor& monitor = monitors[index];
    Entry& entry = entries_[index];
    idle_ = idle_ && monitors_->isIdle(monitor);
    if (staged_[index]) {
      entry.status = std::move(*staged_[index]);
      entry.switch_state = monitor.switch_state;
      entry.will_restart = monitor.willRestart();
      entry.obstructed = isHeldUp(monitor);
    }
    if (staged_[index] || monitor.came_in > 0) {
      entry.traffic.add(second(), monitor.came_in, monitor.went_out, entry.status.depth);
    }
  }
}

}  // namespace daybook
