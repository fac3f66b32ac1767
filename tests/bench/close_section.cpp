// How long a large day takes to end, and what a till notices of it.
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "engine/protocol/json_view.h"
#include "engine/values/text.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/system.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

std::string memberText(const std::string& json, std::string_view name) {
  const protocol::JsonDocument document(json);
  const auto member = document.root().find(name);
  if (!member) {
    abandon(fmt::format("no \"{}\" in {}", name, json));
  }
  return member->plain();
}

void measureClose(const Plan& plan) {
  const std::int64_t size = 1'000'000 / plan.shrink;
  const std::filesystem::path folder = plan.folder / "site";
  ServedSite site(folder);
  const Totals opening = site.totals();
  const auto ask = [&](std::vector<std::string> words) {
    words.emplace_back("--json");
    return runCommand(daybookctl(folder, words));
  };
  const std::string date = memberText(ask({"day", "show"}), "date");

  SaleMaker maker;
  HttpConnection http = site.connect();
  for (std::vector<std::string> request(bulk_size); maker.made().count < size;) {
    for (std::string& json : request) {
      maker.next(json);
    }
    http.call("POST /v1/transactions", request);
  }
  ask({"drain"});

  std::vector<double> waits;
  std::future<void> till;
  std::string ended;
  double seconds = 0;
  {
    // Its end stops the till, also if the benchmark is abandoned.
    std::promise<void> selling;
    till = std::async(std::launch::async, [&, stop = selling.get_future()] {
      for (std::vector<std::string> sale(1);
           stop.wait_for(Seconds()) != std::future_status::ready;) {
        maker.next(sale.front());
        waits.push_back(secondsTaken([&] { http.call("POST /v1/transactions", sale); }));
      }
    });
    waitUntil([&] { return site.count("posted") > size + 100; }, Seconds(60), "the till's sales");
    seconds = secondsTaken([&] { ended = ask({"day", "end", date}); });
  }
  till.get();
  ask({"drain"});

  const std::int64_t in_the_day = std::stoll(memberText(ended, "posted"));
  const std::int64_t in_the_next = std::stoll(memberText(ask({"day", "show"}), "posted"));
  require(memberText(ended, "state") == "complete", "the day did not complete");
  require(in_the_day > size && in_the_next > 0, "no sale was accepted on each side of the cut-off");
  require(in_the_day + in_the_next == maker.made().count, "a sale is in no day, or in both");
  require(site.totals() == opening + maker.made(), "the books do not balance");
  const double verifying = secondsTaken([&] { ask({"verify"}); });

  const auto row = [](const char* name, double taken) {
    return TableRow{name, fmt::format("{:.1f}", taken * 1000)};
  };
  printTable({{"a day of " + counted(in_the_day, "sale"), "ms"},
              row("`day end`, from starting the command to its exit", seconds),
              row("the longest that a sale waited to be accepted", std::ranges::max(waits)),
              row("`verify`, which recomputes the seal from the rows", verifying)});
}

[[maybe_unused]] const bool close_section =
    registerSection("close", {"ending a large day while a till goes on selling", measureClose});

}  // namespace
}  // namespace daybook::bench
