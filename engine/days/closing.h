#pragma once

#include <condition_variable>

#include "engine/days/target_calls.h"
#include "engine/queues/monitors.h"

namespace daybook {

// Carries a day's close from its cut-off to its end: it feeds the state machine, stores each step,
// and only then does what the step asks. For the writer, unless said otherwise.
class Closing final : public Participant {
 public:
  // Called in the commit that makes a day complete or complete_failed.
  using OnEnded = std::function<void(Commit&, const Close&)>;

  Closing(Store& store, Catalog& catalog, Books& books, const Monitors& monitors,
          TargetCalls& calls);

  // While the engine is being wired.
  void onEnded(OnEnded listener) { listeners_.push_back(std::move(listener)); }

  // In the engine's first commit.
  void recover(Commit& commit);
  // Blocks, as the engine stops, until the calls in progress have been recorded.
  void finish();

  // Cuts the day off, or resumes it if it has failed.
  void begin(Commit& commit, Close close, bool force, std::string_view reason);
  // `result` is for the target's `then`, in place of the request itself.
  protocol::ReplyReceipt reply(Commit& commit, const protocol::ReplyToDay& request,
                               const std::optional<std::string>& result = std::nullopt);
  Date decide(Commit& commit, const protocol::DecideTarget& request);
  Date stopWaiting(Commit& commit, std::string_view reason);
  // Calls `done` once the day is in another state, or the time is up.
  void whenLeaves(Commit& commit, Date date, DayState state, Duration timeout, const Task& done);

  void reload(Database& db) override;
  void flush(Commit& commit) override;

 private:
  struct Waiter;

  Close load(Commit& commit, Date date) const;
  void apply(Commit& commit, Close& close, const CloseEvent& event);
  void noteState(Commit& commit, Close& close);
  void checkChange(Commit& commit);
  void step(Commit& commit);
  void drain(Commit& commit, Close& close);
  void send(const Close& close, const std::string& name);
  void record(Commit& commit, Date date, const std::string& name, std::int64_t run,
              TargetAnswer answer);
  void setDeadline(Commit& commit, const Close& close);

  Store& store_;
  Catalog& catalog_;
  Books& books_;
  const Monitors& monitors_;
  TargetCalls& calls_;
  std::vector<OnEnded> listeners_;

  // Whether a close is draining, or has a target to send to.
  bool has_step_ = false;
  // Whether the commit in hand is a step that found nothing to do.
  bool resting_ = false;
  bool step_queued_ = false;
  ItemId held_over_to_{};
  EventLoop::Timer deadline_;
  std::vector<std::weak_ptr<Waiter>> waiters_;

  std::mutex mutex_;
  std::condition_variable recorded_;
  // The calls in progress, by target.
  std::multimap<std::string, OutsideProgram::Stop> running_;
};

}  // namespace daybook
