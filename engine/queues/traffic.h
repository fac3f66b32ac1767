#pragma once

#include <deque>

#include "engine/protocol/monitors.h"

namespace daybook {

// One queue's flow over the last quarter of an hour. Time is in whole seconds from any origin.
class Traffic {
 public:
  static constexpr std::int64_t step_seconds = 5;
  static constexpr std::int64_t steps = 180;

  void add(std::int64_t second, std::int64_t in, std::int64_t out, std::int64_t depth);

  // Items a second, in and out, over the whole seconds of the last step.
  std::pair<double, double> rates(std::int64_t second) const;
  // The whole steps of `length` seconds, from `first` up to the one before `end`.
  protocol::QueueTrend trend(std::int64_t first, std::int64_t end, std::int64_t length) const;

 private:
  struct Second {
    std::int64_t second;
    std::int64_t in;
    std::int64_t out;
    std::int64_t depth;
  };
  // Only those in which something happened.
  std::deque<Second> seconds_;
};

}  // namespace daybook
