// What a deep queue costs in memory, and how fast it empties.
#include <fmt/core.h>

#include "engine/values/text.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/system.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

void measureBacklog(const Plan& plan) {
  const std::int64_t depth = 1'000'000 / plan.shrink;
  const std::filesystem::path folder = plan.folder / "site";
  ServedSite site(folder);
  const Totals opening = site.totals();
  runCommand(daybookctl(folder, {"monitor", "cancel", "sales"}));

  SaleMaker maker;
  HttpConnection http = site.connect();
  std::vector<std::string> request(bulk_size);
  const double filling = secondsTaken([&] {
    while (maker.made().count < depth) {
      for (std::string& json : request) {
        maker.next(json);
      }
      http.call("POST /v1/transactions", request);
    }
  });
  require(site.count("waiting") == depth, "the cancelled monitor did not hold every sale");
  const double waiting_mib = site.peakResidentMib();

  const double draining = secondsTaken([&] {
    runCommand(daybookctl(folder, {"monitor", "start", "sales"}));
    runCommand(daybookctl(folder, {"drain"}));
  });
  const double drained_mib = site.peakResidentMib();
  require(site.totals() == opening + maker.made(), "the books do not balance");

  const auto row = [](const char* name, double seconds, double mib) {
    return TableRow{name, fmt::format("{:.2f}", seconds), fmt::format("{:.0f}", mib)};
  };
  printTable({{counted(depth, "sale"), "seconds", "engine's peak memory so far, MiB"},
              row("accepted on a cancelled monitor", filling, waiting_mib),
              row("drained", draining, drained_mib)});
}

[[maybe_unused]] const bool backlog_section = registerSection(
    "backlog", {"a deep queue on a cancelled monitor, then drained", measureBacklog});

}  // namespace
}  // namespace daybook::bench
