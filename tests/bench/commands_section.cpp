// How long a script waits for a command, from starting the program to its exit.
#include <fmt/core.h>

#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

TableRow timeCommand(const std::string& name, const Command& command, const Plan& plan) {
  std::vector<double> milliseconds(static_cast<std::size_t>(plan.runs) * 10);
  for (double& taken : milliseconds) {
    taken = secondsTaken([&] { runCommand(command); }) * 1000;
  }
  return {name, fmt::format("{:.1f}", median(milliseconds)),
          fmt::format("{:.1f}", percentile(milliseconds, 1))};
}

void measureCommands(const Plan& plan) {
  const std::filesystem::path folder = plan.folder / "site";
  const Command status = daybookctl(folder, {"status"});
  std::vector<TableRow> table{{"daybookctl status", "median ms", "slowest ms"}};
  {
    const ServedSite site(folder);
    table.push_back(timeCommand("with an engine running", status, plan));
  }
  table.push_back(timeCommand("starting an engine of its own", status, plan));
  printTable(table);
}

[[maybe_unused]] const bool commands_section =
    registerSection("commands", {"daybookctl status, with and without an engine", measureCommands});

}  // namespace
}  // namespace daybook::bench
