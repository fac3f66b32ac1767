#pragma once

#include <atomic>
#include <set>

#include "engine/queues/monitors.h"

namespace daybook {

// Some unfinished items. They mostly have consecutive ids, so even millions take little room.
class Pending {
 public:
  void add(ItemId id, const std::string& queue);
  void add(const Pending& more);
  bool empty() const { return ranges_.empty(); }

 private:
  friend class Watch;
  friend class Watches;
  // Sorts and joins the ranges.
  void tidy();

  std::vector<std::pair<std::int64_t, std::int64_t>> ranges_;
  std::set<std::string, std::less<>> queues_;
};

// What became of watched items. One that was discarded counts as stuck.
struct Outcome {
  std::int64_t finished = 0;
  std::int64_t stuck = 0;
  std::int64_t waiting = 0;
};

// A wait until items have finished or are stuck.
class Watch {
 public:
  // Whether to give up as soon as none of their queues can do any more.
  enum class Until { settled, idle };
  using Done = std::function<void(const Outcome&)>;

  // Any thread, for a progress bar.
  std::int64_t total() const { return total_; }
  std::int64_t passed() const { return passed_; }

 private:
  friend class Watches;
  bool advance(Database& db);
  Outcome outcome(Database& db) const;

  Pending pending_;
  Until until_ = Until::settled;
  Done done_;
  std::int64_t total_ = 0;
  std::int64_t discarded_ = 0;
  // All before this item of this range have settled.
  std::size_t range_ = 0;
  std::int64_t next_ = 0;
  std::atomic<std::int64_t> passed_ = 0;
  EventLoop::Timer timer_;
};

// All the waits on the queues. They are woken by commits, and cost nothing in between.
class Watches final : public Participant {
 public:
  Watches(Store& store, Monitors& monitors);

  // For the writer. `done` is called once, if the commit happens, and must not block.
  std::shared_ptr<Watch> watch(Commit& commit, Pending pending, Watch::Until until,
                               std::optional<Duration> timeout, Watch::Done done);
  // For the writer: calls `done` once all monitors are idle, or the time is up.
  void whenIdle(Commit& commit, std::optional<Duration> timeout, Task done);
  // While the engine is made: work outside the queues that whenIdle waits for too. A commit must
  // follow for as long as there is any.
  void alsoAwait(std::function<bool()> has_work) { other_work_ = std::move(has_work); }
  // Any thread: ends the wait, with the outcome so far.
  void giveUp(const std::weak_ptr<Watch>& watch);
  // For the writer, as the engine stops.
  void giveUpAll(Commit& commit);

  // Queues tells of each item that finishes, gets stuck or is discarded.
  void settled(ItemId id);
  void discarded(Commit& commit, ItemId id);

  void reload(Database& /*db*/) override {}
  void flush(Commit& commit) override;

 private:
  bool isOver(Watch& watch, bool look);
  void end(const std::shared_ptr<Watch>& watch);

  Store& store_;
  Monitors& monitors_;
  std::vector<std::shared_ptr<Watch>> watches_;
  std::function<bool()> other_work_ = [] { return false; };
  // The span of the ids that settled since the last look.
  std::int64_t lowest_ = std::numeric_limits<std::int64_t>::max();
  std::int64_t highest_ = 0;
};

}  // namespace daybook
