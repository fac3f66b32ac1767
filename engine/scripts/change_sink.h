#pragma once

#include "engine/scripts/changes.h"
#include "engine/store/commit.h"

namespace daybook {

// One call of signal() by a script.
struct Signal {
  std::string name;
  std::string data;
};

// Hears of all that is done to the master files, inside the commit that does it. For the writer.
class ChangeSink {
 public:
  virtual ~ChangeSink() = default;

  // While the script runs. Throwing an Error fails the script.
  virtual void check(Signal& /*signal*/) const {}
  // Right after the work's entry in the log. It only appends, and cannot refuse.
  virtual void take(Commit& commit, const Changes& changes, std::span<const Signal> signals) = 0;
};

}  // namespace daybook
