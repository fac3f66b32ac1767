#include "engine/queues/traffic.h"

namespace daybook {

void Traffic::add(std::int64_t second, std::int64_t in, std::int64_t out, std::int64_t depth) {
  if (seconds_.empty() || seconds_.back().second != second) {
    seconds_.push_back({second, 0, 0, 0});
  }
  seconds_.back().in += in;
  seconds_.back().out += out;
  seconds_.back().depth = depth;
  // One from before the window stays, for the depth at its start.
  while (seconds_.size() > 1 && seconds_[1].second < second - (steps + 1) * step_seconds) {
    seconds_.pop_front();
  }
}

std::pair<double, double> Traffic::rates(std::int64_t second) const {
  std::int64_t in = 0;
  std::int64_t out = 0;
  for (auto at = seconds_.rbegin(); at != seconds_.rend() && at->second >= second - step_seconds;
       ++at) {
    in += at->second < second ? at->in : 0;
    out += at->second < second ? at->out : 0;
  }
  const auto span = static_cast<double>(std::clamp<std::int64_t>(second, 1, step_seconds));
  return {static_cast<double>(in) / span, static_cast<double>(out) / span};
}

protocol::QueueTrend Traffic::trend(std::int64_t first, std::int64_t end,
                                    std::int64_t length) const {
  protocol::QueueTrend trend;
  std::int64_t depth = 0;
  auto next = seconds_.begin();
  for (std::int64_t step = first; step < end; ++step) {
    std::int64_t in = 0;
    std::int64_t out = 0;
    for (; next != seconds_.end() && next->second < (step + 1) * length; ++next) {
      const bool within = next->second >= step * length;
      in += within ? next->in : 0;
      out += within ? next->out : 0;
      depth = next->depth;
    }
    trend.depth.push_back(depth);
    trend.in.push_back(in);
    trend.out.push_back(out);
  }
  return trend;
}

}  // namespace daybook
