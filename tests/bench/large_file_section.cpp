// What a very large file costs the engine in memory, and the tills in waiting.
#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "engine/client/client.h"
#include "engine/protocol/transactions.h"
#include "engine/values/text.h"
#include "tests/bench/measure.h"
#include "tests/bench/retail_file.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/sqlite.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

std::string singleSale(std::size_t number) {
  return fmt::format(
      R"({{"type":"invoice","key":"till/{}","data":{{"invoice_no":"1","stock_code":"MUG",)"
      R"("quantity":1,"invoice_date":"2026-03-02","unit_price":"2.50","country":"Ireland"}}}})",
      number);
}

void measureLargeFile(const Plan& plan) {
  const std::filesystem::path csv = plan.folder / "retail.csv";
  const std::filesystem::path site = plan.folder / "retail";
  const std::int64_t lines = 6'000'000 / plan.shrink;
  const RetailFile file = writeRetailFile(csv, lines);
  runCommand(daybookctl(site, {"init", "--template", "retail"}));
  Process engine(daybookctl(site, {"serve"}));
  engine.awaitOutput("ready\n");

  auto submitted = std::async(std::launch::async, [&] {
    return secondsTaken([&] {
      runCommand(daybookctl(site, {"submit", csv, "--group-by", "InvoiceNo", "--wait"}));
    });
  });
  Client till(site);
  std::vector<double> waits_ms;
  do {
    const protocol::Submit sale{.body = singleSale(waits_ms.size())};
    waits_ms.push_back(1000 * secondsTaken([&] { till.call(sale); }));
  } while (submitted.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready);
  const double seconds = submitted.get();
  runCommand(daybookctl(site, {"drain"}));

  const Database database(site / "daybook.db", SQLITE_OPEN_READONLY);
  const std::int64_t singles = std::ssize(waits_ms);
  require(database.integer("SELECT count(*) FROM daybook_register") == file.invoices + singles &&
              database.integer("SELECT -sum(on_hand) FROM item") == file.quantity + singles,
          "the books differ from the file and the single sales");
  const auto row = [](const std::string& name, double value) {
    return TableRow{name, fmt::format("{:.1f}", value)};
  };
  printTable({{fmt::format("{} MB, {}", file_size(csv) / 1'000'000, counted(lines, "line")), ""},
              row("read to posted, seconds", seconds),
              row("engine's peak memory, MiB", engine.peakResidentMib()),
              row("single sale, median, ms", median(waits_ms)),
              row("single sale, 99th percentile, ms", percentile(waits_ms, 0.99)),
              row(fmt::format("slowest of {}, ms", counted(singles, "single sale")),
                  std::ranges::max(waits_ms))});
}

[[maybe_unused]] const bool large_file_section =
    registerSection("large-file", {"a 500 MB file, while single sales go on", measureLargeFile});

}  // namespace
}  // namespace daybook::bench
