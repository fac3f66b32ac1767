// Whether a backlog is worked off while senders go on at full speed.
#include <fmt/core.h>

#include <atomic>
#include <future>

#include "engine/values/text.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/system.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

constexpr Seconds longest_overload{10};

Totals sendWhile(HttpConnection http, const std::function<bool(const Totals&)>& goes_on) {
  SaleMaker maker;
  std::vector<std::string> request(bulk_size);
  while (goes_on(maker.made())) {
    for (std::string& json : request) {
      maker.next(json);
    }
    http.call("POST /v1/transactions", request);
  }
  return maker.made();
}

TableRow catchUp(const Plan& plan, std::int64_t backlog, int senders) {
  const std::filesystem::path folder = plan.folder / "site";
  ServedSite site(folder);
  Totals expected = site.totals();
  runCommand(daybookctl(folder, {"monitor", "cancel", "sales"}));
  expected = expected +
             sendWhile(site.connect(), [&](const Totals& sent) { return sent.count < backlog; });
  runCommand(daybookctl(folder, {"monitor", "start", "sales"}));

  const auto start = Stopwatch::now();
  std::atomic<bool> caught_up = false;
  const auto goes_on = [&](const Totals& /*sent*/) {
    return !caught_up && Stopwatch::now() - start < longest_overload;
  };
  std::vector<std::future<Totals>> threads(static_cast<std::size_t>(senders));
  for (std::future<Totals>& thread : threads) {
    thread = std::async(std::launch::async, sendWhile, site.connect(), goes_on);
  }
  waitUntil([&] { return site.count("waiting") == 0; }, 6 * longest_overload, "an empty queue");
  const Seconds taken = Stopwatch::now() - start;
  caught_up = true;
  for (std::future<Totals>& thread : threads) {
    expected = expected + thread.get();
  }
  runCommand(daybookctl(folder, {"drain"}));
  require(site.totals() == expected, "the books do not balance");
  return {grouped(senders),
          taken < longest_overload ? fmt::format("{:.1f}", taken.count()) : "not under load"};
}

void measureOverload(const Plan& plan) {
  const std::int64_t backlog = 100'000 / plan.shrink;
  printTable({{"senders of 1,000 a request", "seconds to clear " + grouped(backlog)},
              catchUp(plan, backlog, 0),
              catchUp(plan, backlog, 1),
              catchUp(plan, backlog, 8)});
}

[[maybe_unused]] const bool overload_section =
    registerSection("overload", {"clearing a backlog under full load", measureOverload});

}  // namespace
}  // namespace daybook::bench
