#pragma once

#include <chrono>
#include <functional>
#include <string_view>
#include <vector>

// Timing, summarising, and refusing a result that is wrong.
namespace daybook::bench {

using Stopwatch = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

double secondsTaken(const std::function<void()>& work);

double percentile(std::vector<double> values, double fraction);
double median(const std::vector<double>& values);

// Throws an Error, which stops the servers and ends the benchmark.
[[noreturn]] void abandon(std::string_view why);

inline void require(bool holds, std::string_view otherwise) {
  if (!holds) {
    abandon(otherwise);
  }
}

// Asks every few milliseconds, and abandons the benchmark after `patience`.
void waitUntil(const std::function<bool()>& holds, Seconds patience, std::string_view what);

}  // namespace daybook::bench
