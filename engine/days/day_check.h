#pragma once

#include "engine/days/closing.h"

namespace daybook {

// Runs a day's whole check, and on it hangs the decision to end the day. Any thread may call it,
// and the callbacks must not block.
class DayCheck {
 public:
  using Done = std::function<void(const std::optional<Error>&, const protocol::CheckResult&)>;

  DayCheck(Store& store, Catalog& catalog, Books& books, TargetCalls& calls, Closing& closing)
      : store_(store), catalog_(catalog), books_(books), calls_(calls), closing_(closing) {}

  // With no date, of the next day to end.
  void check(std::optional<Date> date, Done done);
  // The result is ok if the day is now ending or has ended, whoever began that.
  void end(protocol::EndDay request, std::string actor, Done done);

 private:
  class Run;

  Store& store_;
  Catalog& catalog_;
  Books& books_;
  TargetCalls& calls_;
  Closing& closing_;
};

}  // namespace daybook
