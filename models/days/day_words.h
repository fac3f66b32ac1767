#pragma once

#include "engine/protocol/days.h"
#include "models/place.h"
#include "models/tables/cell.h"

namespace daybook::console {

// How the console speaks of days and their close.
class DayWords {
  Q_DECLARE_TR_FUNCTIONS(DayWords)

 public:
  static Cell state(const protocol::DaySummary& day);
  static Cell state(const protocol::TargetInfo& target);
  // "2 min 14 s": finer than an age, since one duration is held against another.
  static QString duration(const Format& format, Duration duration);
  // "3 things would stop the close", "about 40 s left"; empty if there is nothing to add.
  static QString outlook(const protocol::DayInfo& day, const Format& format);
  // Why its close failed, and what to do next; empty if it has not.
  static QString failure(const protocol::DayInfo& day);
  // Check, cut-off, drain, targets and the end, each as far as it has come.
  static std::array<Cell, 5> steps(const protocol::DayInfo& day, const Format& format,
                                   bool checking);
  // Where the cause of a failed check is mended.
  static Place fixOf(const protocol::CheckFailure& failure);

 private:
  static Cell targetsStep(const protocol::DayInfo& day, const Format& format);
};

}  // namespace daybook::console
