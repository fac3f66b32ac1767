// Accepting and posting sales, in Daybook and in each peer.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/values/text.h"
#include "tests/bench/chart.h"
#include "tests/bench/load.h"
#include "tests/bench/sections.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

struct Contender {
  std::string_view name;
  std::unique_ptr<System> (*start)(const std::filesystem::path&);
};

// Daybook comes first, and the rest are its peers.
constexpr std::array contenders{
    Contender{"Daybook", startDaybook}, Contender{"Redis Streams + SQLite", startRedis},
    Contender{"PostgreSQL", startPostgres}, Contender{"RabbitMQ + SQLite", startRabbit}};

constexpr std::array shapes{
    Shape{.name = "1,000 a request", .sales_a_request = bulk_size},
    Shape{.name = "32 senders", .senders = 32},
    Shape{.name = "one sender"},
    Shape{.name = "submit to posted", .interval = std::chrono::milliseconds(5)},
};

struct Figure {
  std::string name;
  bool is_latency = false;
  double value = 0;

  std::string text() const {
    return is_latency ? fmt::format("{:.2f}", value) : grouped(std::llround(value));
  }
};

std::vector<Figure> measureShape(System& system, const Shape& shape, const Plan& plan) {
  std::vector<double> rates;
  std::vector<double> latencies;
  for (int run = 0; run < plan.runs; ++run) {
    const LoadResult result = runLoad(system, shape, Seconds(2) / plan.shrink);
    rates.push_back(result.sales_a_second);
    latencies.insert(latencies.end(), result.latencies_ms.begin(), result.latencies_ms.end());
  }
  const std::string name(shape.name);
  if (shape.timed()) {
    return {{name + ", median ms", true, median(latencies)},
            {name + ", 99th percentile ms", true, percentile(latencies, 0.99)}};
  }
  return {{name + ", sales a second", false, median(rates)}};
}

// Only one server runs at a time, so that none is slowed by another's housekeeping.
std::vector<Figure> measureContender(const Contender& contender, const Plan& plan) {
  const std::filesystem::path folder = plan.folder / "data";
  std::filesystem::remove_all(folder);
  std::filesystem::create_directory(folder);
  const std::unique_ptr<System> system = contender.start(folder);
  std::vector<Figure> figures;
  for (const Shape& shape : shapes) {
    for (const Figure& figure : measureShape(*system, shape, plan)) {
      fmt::print(stderr, "{}: {}: {}\n", contender.name, figure.name, figure.text());
      figures.push_back(figure);
    }
  }
  return figures;
}

void drawChart(const std::vector<std::vector<Figure>>& columns) {
  std::vector<Panel> panels;
  // The first figure of each shape.
  for (std::size_t line = 0; line < shapes.size(); ++line) {
    const Figure& ours = columns[0][line];
    Panel& panel = panels.emplace_back();
    panel.title = ours.name + (ours.is_latency ? " (less is better)" : "");
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const Figure& figure = columns[column][line];
      panel.bars.push_back({std::string(contenders[column].name), figure.value, figure.text()});
    }
  }
  writeChart(BENCH_SOURCE_FOLDER "/../../docs/images/posting.svg", panels);
}

void measurePosting(const Plan& plan) {
  std::vector<TableRow> table{{""}};
  std::vector<std::vector<Figure>> columns;
  for (const Contender& contender : contenders) {
    table[0].emplace_back(contender.name);
    columns.push_back(measureContender(contender, plan));
  }
  table[0].emplace_back("Daybook / best peer");

  for (std::size_t line = 0; line < columns[0].size(); ++line) {
    const Figure& ours = columns[0][line];
    TableRow row{ours.name, ours.text()};
    std::vector<double> peers;
    for (const auto& column : std::span(columns).subspan(1)) {
      row.push_back(column[line].text());
      peers.push_back(column[line].value);
    }
    const double best = ours.is_latency ? std::ranges::min(peers) : std::ranges::max(peers);
    row.push_back(fmt::format("{:.2f}", ours.value / best));
    table.push_back(row);
  }
  printTable(table);
  if (plan.chart) {
    drawChart(columns);
  }
}

[[maybe_unused]] const bool posting_section = registerSection(
    "posting", {"sales over loopback, beside Redis, PostgreSQL and RabbitMQ", measurePosting});

}  // namespace
}  // namespace daybook::bench
