// How fast events reach a file and a web server, beside posting with no events.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "engine/values/text.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/system.h"
#include "tests/bench/table.h"
#include "tests/support/http_server.h"

namespace daybook::bench {
namespace {

constexpr const char* event_queue = "IBEV.UNORDERED.BENCH";

std::string eventTo(std::string_view program, int workers) {
  return fmt::format(
      "\n[program.out]\n{0}\n[dispatch.'{1}']\nworkers = {2}\n"
      "[event.sold]\ntable = 'item'\nqueue = '{1}'\nadapters = [{{ program = 'out' }}]\n",
      program, event_queue, workers);
}

// With `queued_first` the clock times only the delivery of events that are all waiting.
double rateOfEvents(const std::filesystem::path& folder, const std::string& definitions,
                    std::int64_t count, bool queued_first) {
  ServedSite site(folder, definitions);
  HttpConnection http = site.connect();
  SaleMaker maker;
  std::vector<std::string> request(bulk_size);
  const auto post = [&] {
    while (maker.made().count < count) {
      for (std::string& json : request) {
        maker.next(json);
      }
      http.call("POST /v1/transactions", request);
    }
  };
  if (queued_first) {
    http.call(fmt::format("POST /v1/monitors/{}/cancel", event_queue));
    post();
  }
  const double seconds = secondsTaken([&] {
    if (queued_first) {
      http.call(fmt::format("POST /v1/monitors/{}/start", event_queue));
    }
    post();
    http.call("POST /v1/drain");
  });
  require(site.count("posted") == count, "not every sale was posted");
  return static_cast<double>(count) / seconds;
}

void measureEvents(const Plan& plan) {
  const std::filesystem::path folder = plan.folder / "site";
  const std::int64_t count = 100'000 / plan.shrink;
  const std::int64_t calls = 10'000 / plan.shrink;
  const auto to_file = [&](bool queued_first) {
    const double rate = rateOfEvents(folder, eventTo("file = 'out'", 1), count, queued_first);
    std::ifstream lines(folder / "out");
    require(std::count(std::istreambuf_iterator<char>(lines), {}, '\n') == count,
            "the file does not have a line for each sale");
    return rate;
  };
  const auto to_server = [&](int workers) {
    const test::HttpServer server(std::vector<test::HttpAnswer>(1));
    const double rate =
        rateOfEvents(folder, eventTo("url = '" + server.url() + "'", workers), calls, true);
    require(std::ssize(server.requests()) == calls, "the server did not get each event once");
    return rate;
  };
  const std::vector<std::pair<std::string, std::function<double()>>> cases{
      {"sales posted in bulk, with no events",
       [&] { return rateOfEvents(folder, "", count, false); }},
      {"waiting events delivered to a file", [&] { return to_file(true); }},
      {"sales posted, and the event of each delivered to a file", [&] { return to_file(false); }},
      {"waiting events delivered by HTTP, 1 worker", [&] { return to_server(1); }},
      {"waiting events delivered by HTTP, 16 workers", [&] { return to_server(16); }}};

  std::vector<TableRow> rows{{"work", "a second", "of bulk posting"}};
  double posting = 0;
  for (const auto& [name, measure] : cases) {
    std::vector<double> rates(static_cast<std::size_t>(plan.runs));
    std::ranges::generate(rates, measure);
    const double rate = median(rates);
    posting = posting == 0 ? rate : posting;
    rows.push_back({name, grouped(static_cast<std::int64_t>(rate)),
                    fmt::format("{:.0f} %", 100 * rate / posting)});
  }
  printTable(rows);
}

[[maybe_unused]] const bool events_section =
    registerSection("events", {"events to a file and to a web server", measureEvents});

}  // namespace
}  // namespace daybook::bench
