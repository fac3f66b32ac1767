// The console at rest, at full load, and with very much on its Stuck page.
#include <fmt/core.h>

#include "tests/bench/sections.h"
#include "tests/bench/site.h"

namespace daybook::bench {
namespace {

void measureConsole(const Plan& plan) {
  fmt::print("{}", runCommand(consolePace(plan.folder, {})));
  fmt::print("{}", runCommand(consolePace(plan.folder,
                                          {"--stuck", std::to_string(100'000 / plan.shrink)})));
}

[[maybe_unused]] const bool console_section = registerSection(
    "console", {"the window at rest, at full load and with 100,000 stuck", measureConsole});

}  // namespace
}  // namespace daybook::bench
