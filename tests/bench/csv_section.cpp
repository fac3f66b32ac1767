// A CSV file from read to posted, in Daybook and in the sqlite3 shell with triggers.
#include <fmt/core.h>

#include "engine/values/text.h"
#include "tests/bench/measure.h"
#include "tests/bench/retail_file.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/sqlite.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

void requireAgreement(const std::filesystem::path& site, const std::filesystem::path& baseline,
                      const RetailFile& file) {
  const Database database(site / "daybook.db", SQLITE_OPEN_READONLY);
  require(database.integer("SELECT count(*) FROM daybook_register") == file.invoices &&
              database.integer("SELECT -sum(on_hand) FROM item") == file.quantity,
          "Daybook's books differ from the file");

  Statement(database, "ATTACH ? AS baseline").run(baseline.native());
  const std::int64_t differences = database.integer(R"(
    SELECT (SELECT count(*) FROM main.item a FULL JOIN baseline.item b USING (stock_code)
            WHERE (a.description, a.price, a.on_hand, a.sales)
              IS NOT (b.description, b.price, b.on_hand, b.sales))
         + (SELECT count(*) FROM main.customer a FULL JOIN baseline.customer b USING (id)
            WHERE (a.country, a.balance) IS NOT (b.country, b.balance)))");
  require(differences == 0, "Daybook's master files differ from the baseline's");
}

void measureCsv(const Plan& plan) {
  // import.sql knows the first two by name.
  const std::filesystem::path csv = plan.folder / "retail.csv";
  const std::filesystem::path site = plan.folder / "retail";
  const std::filesystem::path baseline = plan.folder / "baseline.db";
  const std::int64_t lines = 500'000 / plan.shrink;
  const RetailFile file = writeRetailFile(csv, lines);

  const Command submit =
      daybookctl(site, {"submit", csv, "--type", "invoice", "--group-by", "InvoiceNo", "--wait"});
  const Command shell{{"sqlite3", "-bail", baseline, ".read '" BENCH_SOURCE_FOLDER "/import.sql'"},
                      plan.folder};
  std::vector<double> ours;
  std::vector<double> theirs;
  for (int run = 0; run < plan.runs; ++run) {
    std::filesystem::remove_all(site);
    std::filesystem::remove(baseline);
    runCommand(daybookctl(site, {"init", "--template", "retail"}));
    ours.push_back(secondsTaken([&] { runCommand(submit); }));
    theirs.push_back(secondsTaken([&] { runCommand(shell); }));
    requireAgreement(site, baseline, file);
  }
  printTable(
      {{"", "Daybook", "sqlite3 with triggers", "Daybook / sqlite3"},
       {fmt::format("{} in {}, seconds", counted(lines, "line"), counted(file.invoices, "invoice")),
        fmt::format("{:.2f}", median(ours)), fmt::format("{:.2f}", median(theirs)),
        fmt::format("{:.2f}", median(ours) / median(theirs))}});
}

[[maybe_unused]] const bool csv_section = registerSection(
    "csv", {"a retail file from read to posted, beside the sqlite3 shell", measureCsv});

}  // namespace
}  // namespace daybook::bench
