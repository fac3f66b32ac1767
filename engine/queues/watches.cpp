#include "engine/queues/watches.h"

namespace daybook {

void Pending::add(ItemId id, const std::string& queue) {
  if (!ranges_.empty() && ranges_.back().second + 1 == number(id)) {
    ++ranges_.back().second;
  } else {
    ranges_.emplace_back(number(id), number(id));
  }
  if (!queues_.contains(queue)) {
    queues_.insert(queue);
  }
}

void Pending::add(const Pending& more) {
  ranges_.insert(ranges_.end(), more.ranges_.begin(), more.ranges_.end());
  queues_.insert(more.queues_.begin(), more.queues_.end());
}

void Pending::tidy() {
  std::ranges::sort(ranges_);
  for (const auto& range : std::exchange(ranges_, {})) {
    if (!ranges_.empty() && range.first <= ranges_.back().second + 1) {
      ranges_.back().second = std::max(ranges_.back().second, range.second);
    } else {
      ranges_.push_back(range);
    }
  }
}

// Moves on to the first item that has not settled, and tells whether there is none.
bool Watch::advance(Database& db) {
  for (; range_ < pending_.ranges_.size(); ++range_) {
    const auto [first, last] = pending_.ranges_[range_];
    next_ = std::max(next_, first);
    const auto unsettled = db.value<std::int64_t>(
        "SELECT id FROM daybook_items WHERE id BETWEEN ? AND ? AND state <> 'stuck' ORDER BY id",
        next_, last);
    passed_ += unsettled.value_or(last + 1) - next_;
    next_ = unsettled.value_or(last + 1);
    if (unsettled) {
      return false;
    }
  }
  return true;
}

Outcome Watch::outcome(Database& db) const {
  Outcome outcome{.stuck = discarded_};
  for (const auto& [first, last] : pending_.ranges_) {
    Rows row = db.query(
        "SELECT sum(state = 'stuck'), sum(state <> 'stuck') FROM daybook_items "
        "WHERE id BETWEEN ? AND ?",
        first, last);
    row.next();
    outcome.stuck += row.get<std::int64_t>(0);
    outcome.waiting += row.get<std::int64_t>(1);
  }
  outcome.finished = total_ - outcome.stuck - outcome.waiting;
  return outcome;
}

Watches::Watches(Store& store, Monitors& monitors) : store_(store), monitors_(monitors) {
  store.writer.join(*this);
}

std::shared_ptr<Watch> Watches::watch(Commit& commit, Pending pending, Watch::Until until,
                                      std::optional<Duration> timeout, Watch::Done done) {
  auto watch = std::make_shared<Watch>();
  pending.tidy();
  for (const auto& [first, last] : pending.ranges_) {
    watch->total_ += last - first + 1;
  }
  watch->pending_ = std::move(pending);
  watch->until_ = until;
  watch->done_ = std::move(done);
  commit.whenDurable([this, watch, timeout] {
    watches_.push_back(watch);
    if (isOver(*watch, true)) {
      end(watch);
    } else if (timeout) {
      watch->timer_ =
          store_.loop.after(*timeout, [this, weak = std::weak_ptr(watch)] { giveUp(weak); });
    }
  });
  return watch;
}

void Watches::whenIdle(Commit& commit, std::optional<Duration> timeout, Task done) {
  watch(commit, {}, Watch::Until::idle, timeout,
        [idle = std::move(done)](const Outcome& /*none*/) { idle(); });
}

void Watches::giveUp(const std::weak_ptr<Watch>& watch) {
  // Alone, so that a write which fails does not take it along.
  store_.writer.persist(
      {.run = [this,
               watch](Commit& commit) { commit.whenDurable([this, watch] { end(watch.lock()); }); },
       .mode = Command::Mode::alone});
}

void Watches::giveUpAll(Commit& commit) {
  commit.whenDurable([this] {
    while (!watches_.empty()) {
      end(std::shared_ptr(watches_.back()));
    }
  });
}

void Watches::end(const std::shared_ptr<Watch>& watch) {
  if (std::erase(watches_, watch) > 0) {
    watch->timer_.reset();
    std::exchange(watch->done_, {})(watch->outcome(store_.writer.db()));
  }
}

void Watches::settled(ItemId id) {
  lowest_ = std::min(lowest_, number(id));
  highest_ = std::max(highest_, number(id));
}

void Watches::discarded(Commit& commit, ItemId id) {
  for (const std::shared_ptr<Watch>& watch : watches_) {
    const auto& ranges = watch->pending_.ranges_;
    const auto range = std::ranges::lower_bound(ranges, number(id), {},
                                                [](const auto& each) { return each.second; });
    if (range != ranges.end() && range->first <= number(id)) {
      commit.whenDurable([watch] { ++watch->discarded_; });
    }
  }
}

// A watch on no items is a wait for all the monitors.
bool Watches::isOver(Watch& watch, bool look) {
  const bool on_all = watch.pending_.empty() && watch.until_ == Watch::Until::idle;
  if (look && !on_all && watch.advance(store_.writer.db())) {
    return true;
  }
  return watch.until_ == Watch::Until::idle && !(on_all && other_work_()) &&
         std::ranges::all_of(monitors_.all(), [&](const Monitor& monitor) {
           return monitors_.isIdle(monitor) ||
                  (!on_all && !watch.pending_.queues_.contains(monitor.name()));
         });
}

void Watches::flush(Commit& commit) {
  if (watches_.empty()) {
    return;
  }
  commit.whenDurable([this] {
    const auto lowest = std::exchange(lowest_, std::numeric_limits<std::int64_t>::max());
    const auto highest = std::exchange(highest_, 0);
    for (const std::shared_ptr<Watch>& watch : std::vector(watches_)) {
      if (isOver(*watch, lowest <= watch->next_ && watch->next_ <= highest)) {
        end(watch);
      }
    }
  });
}

}  // namespace daybook
