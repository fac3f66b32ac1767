// The console's Stuck page with very much on it. console-pace drives the real window.
#include <fmt/core.h>

#include "tests/bench/process.h"
#include "tests/bench/sections.h"

namespace daybook::bench {
namespace {

void measureStuckPage(const Plan& plan) {
  fmt::print("{}",
             runCommand({{"env", "QT_QPA_PLATFORM=offscreen", "TMPDIR=" + plan.folder.string(),
                          BENCH_CONSOLE_PACE, "--stuck", std::to_string(100'000 / plan.shrink)}}));
}

[[maybe_unused]] const bool stuck_section = registerSection(
    "stuck", {"the Stuck page with 100,000 items, and a retry of them all", measureStuckPage});

}  // namespace
}  // namespace daybook::bench
