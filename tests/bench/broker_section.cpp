// An intake beside a consumer that does nothing, and posting through more and more workers.
#include <fcntl.h>
#include <fmt/core.h>

#include <cmath>
#include <list>

#include "engine/values/text.h"
#include "tests/bench/amqp.h"
#include "tests/bench/measure.h"
#include "tests/bench/rabbit_server.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

constexpr std::chrono::minutes broker_patience{3};

void extendSite(const std::filesystem::path& site, const std::string& definitions) {
  Descriptor::open(site / "site.toml", O_WRONLY | O_APPEND).write(definitions, "site.toml");
  runCommand(daybookctl(site, {"apply"}));
}

// A new queue for each, since RabbitMQ may deliver again what was accepted just before a close.
double drainingRate(const std::string& url, int run, std::int64_t count) {
  const std::string address = fmt::format("/queue/drained{}", run);
  SaleMaker maker;
  fillQueue(url, address, maker, count);
  return static_cast<double>(count) / secondsTaken([&] { drainQueue(url, address, count); });
}

double intakeRate(const Plan& plan, const std::string& url, int run, std::int64_t count) {
  const std::string address = fmt::format("/queue/intake{}", run);
  const std::filesystem::path folder = plan.folder / "site";
  ServedSite site(folder);
  const Totals opening = site.totals();
  SaleMaker maker;
  fillQueue(url, address, maker, count);
  const double seconds = secondsTaken([&] {
    extendSite(folder, fmt::format("[broker.main]\nurl = '{}'\n"
                                   "[intake.tills]\nbroker = 'main'\naddress = '{}'\n",
                                   url, address));
    waitUntil([&] { return site.count("posted") == count; }, broker_patience, "the intake");
  });
  require(site.totals() == opening + maker.made(), "the books do not balance");
  return static_cast<double>(count) / seconds;
}

void measureIntake(const Plan& plan, const std::string& url) {
  const std::int64_t count = 50'000 / plan.shrink;
  std::vector<double> drained;
  std::vector<double> posted;
  for (int run = 0; run < plan.runs; ++run) {
    drained.push_back(drainingRate(url, run, count));
    posted.push_back(intakeRate(plan, url, run, count));
  }
  printTable({{counted(count, "message"), "a second", "of the drain"},
              {"a consumer that only drains", grouped(std::llround(median(drained))), ""},
              {"an intake, until posted", grouped(std::llround(median(posted))),
               fmt::format("{:.0f} %", 100 * median(posted) / median(drained))}});
}

void measureWorkers(const Plan& plan, const std::string& url) {
  const std::filesystem::path folder = plan.folder / "site";
  ServedSite site(folder);
  Descriptor::open(folder / "points.sql", O_WRONLY | O_CREAT)
      .write("UPDATE account SET balance = balance + @points WHERE id = 1;", "points.sql");
  extendSite(folder, fmt::format(R"(
[broker.main]
url = "{}"
[queue.loyalty]
workers = 32
[type.visit]
queue = "loyalty"
program = "points"
fields = {{ price = "money", quantity = "integer" }}
[program.points]
broker = "main"
address = "/queue/workers"
reply = true
then = "points.sql"
)",
                                 url));
  HttpConnection http = site.connect();
  std::list<Process> workers;
  std::vector<TableRow> rows{{"workers of 20 ms", "posted a second", "times one worker"}};
  std::int64_t sent = 0;
  double alone = 0;
  for (const int count : {1, 2, 4, 8, 16}) {
    while (std::ssize(workers) < count) {
      workers
          .emplace_back(
              Command{{"/usr/bin/python3", std::string(BENCH_SOURCE_FOLDER) + "/../broker/peer.py",
                       url, "/queue/workers", "work", "20"}})
          .awaitOutput("ready\n");
    }
    std::vector<double> rates;
    for (int run = 0; run < plan.runs; ++run) {
      std::vector<std::string> visits(static_cast<std::size_t>(count * (60 / plan.shrink)));
      for (std::string& json : visits) {
        json = fmt::format(R"({{"type":"visit","key":"{}","data":{{"price":1,"quantity":1}}}})",
                           ++sent);
      }
      rates.push_back(static_cast<double>(visits.size()) / secondsTaken([&] {
                        http.call("POST /v1/transactions?wait=posted", visits);
                      }));
      require(site.count("posted") == sent, "not every transaction was posted");
    }
    alone = count == 1 ? median(rates) : alone;
    rows.push_back({std::to_string(count), fmt::format("{:.0f}", median(rates)),
                    fmt::format("{:.1f}", median(rates) / alone)});
  }
  printTable(rows);
}

void measureBroker(const Plan& plan) {
  const RabbitServer rabbit(plan.folder / "rabbit");
  const std::string url = fmt::format("amqp://{}:{}", loopback_host, rabbit.port());
  measureWorkers(plan, url);
  measureIntake(plan, url);
}

[[maybe_unused]] const bool broker_section = registerSection(
    "broker", {"an intake beside a bare consumer, and 1 to 16 remote workers", measureBroker});

}  // namespace
}  // namespace daybook::bench
