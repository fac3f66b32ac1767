#pragma once

#include "engine/days/day_check.h"

namespace daybook {

// Ends days at [day] end_at, in a resident engine. It also tells the alarms of a close that is
// missed, slow or failed.
//
// A time that passed long ago, while the machine was off or asleep or because its clock jumped,
// moves nothing: the clock may be wrong, and no day can be opened again. A person catches up.
class Timetable final : public Condition {
 public:
  Timetable(Store& store, Catalog& catalog, Books& books, DayCheck& check);

  void start();

  std::vector<Finding> alarms(Database& db, const Definitions& definitions,
                              Instant now) const override;

 private:
  void lookLater();
  void look();
  void moveOn(Commit& commit);

  Store& store_;
  Catalog& catalog_;
  Books& books_;
  DayCheck& check_;

  // Only one look, or what it began, is ever in progress.
  std::mutex mutex_;
  EventLoop::Timer timer_;
  // The targets are asked less and less often.
  std::chrono::steady_clock::time_point next_try_;
  std::int64_t refusals_ = 0;
};

}  // namespace daybook
