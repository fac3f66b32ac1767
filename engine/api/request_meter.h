#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <vector>

namespace daybook {

// Counts answers and how long they took, without a lock.
class RequestMeter {
 public:
  static constexpr std::array<std::int64_t, 12> bounds_us{250,     500,     1'000,     2'500,
                                                          5'000,   10'000,  25'000,    50'000,
                                                          100'000, 250'000, 1'000'000, 5'000'000};
  static constexpr std::array statuses{200, 400, 401, 403, 404, 409, 413, 422, 500, 503};

  struct Histogram {
    // Each answer is in one; the last has those above every bound.
    std::array<std::atomic<std::int64_t>, bounds_us.size() + 1> counts{};
    std::atomic<std::int64_t> sum_us = 0;
  };

  // Before the first request.
  void start(std::size_t operations) { histograms_ = std::vector<Histogram>(operations); }

  void count(int status) {
    ++answers_.at(static_cast<std::size_t>(std::ranges::find(statuses, status) - statuses.begin()));
  }
  // `operation` is its place in the table.
  void time(std::size_t operation, std::chrono::steady_clock::duration taken) {
    const std::int64_t us = std::chrono::duration_cast<std::chrono::microseconds>(taken).count();
    Histogram& histogram = histograms_.at(operation);
    ++histogram.counts.at(
        static_cast<std::size_t>(std::ranges::lower_bound(bounds_us, us) - bounds_us.begin()));
    histogram.sum_us += us;
  }

  // In the order of `statuses`.
  const auto& answers() const { return answers_; }
  const std::vector<Histogram>& histograms() const { return histograms_; }

 private:
  std::array<std::atomic<std::int64_t>, statuses.size()> answers_{};
  std::vector<Histogram> histograms_;
};

}  // namespace daybook
