#pragma once

#include "tests/bench/system.h"

namespace daybook::bench {

struct LoadResult {
  double sales_a_second = 0;
  // From submitting to posted, for each sale of a timed shape.
  std::vector<double> latencies_ms;
};

// Submits for `sending`, and stops the clock when the last sale is posted and off the queue. Then
// checks the books against what was sent.
LoadResult runLoad(System& system, const Shape& shape, Seconds sending);

}  // namespace daybook::bench
