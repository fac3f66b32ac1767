#include "tests/bench/measure.h"

#include <algorithm>
#include <thread>

#include "engine/values/error.h"

namespace daybook::bench {

double secondsTaken(const std::function<void()>& work) {
  const auto start = Stopwatch::now();
  work();
  return Seconds(Stopwatch::now() - start).count();
}

double percentile(std::vector<double> values, double fraction) {
  require(!values.empty(), "nothing was measured");
  std::ranges::sort(values);
  const auto rank = static_cast<std::size_t>(fraction * static_cast<double>(values.size()));
  return values[std::min(values.size() - 1, rank)];
}

double median(const std::vector<double>& values) {
  return percentile(values, 0.5);
}

void abandon(std::string_view why) {
  fail(ErrorCode::internal, "{}", why);
}

void waitUntil(const std::function<bool()>& holds, Seconds patience, std::string_view what) {
  const auto deadline = Stopwatch::now() + patience;
  while (!holds()) {
    if (Stopwatch::now() > deadline) {
      abandon(fmt::format("waited {:.0f} s in vain for {}", patience.count(), what));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace daybook::bench
