// A master file of a million records: loading it, posting to it and looking at it.
#include <fmt/core.h>

#include <cmath>
#include <fstream>

#include "engine/values/text.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/system.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

// Sales a second, of items drawn evenly from that many.
double sellAmong(ServedSite& site, std::int64_t items, std::int64_t count) {
  const Totals opening = site.totals();
  HttpConnection http = site.connect();
  SaleMaker maker(items);
  const double seconds = secondsTaken([&] {
    for (std::vector<std::string> request(bulk_size); maker.made().count < count;) {
      std::ranges::for_each(request, [&](std::string& json) { maker.next(json); });
      http.call("POST /v1/transactions", request);
    }
  });
  require(site.totals() == opening + maker.made(), "the books do not balance");
  return static_cast<double>(maker.made().count) / seconds;
}

std::vector<std::pair<std::string, double>> timeMasterFile(const Plan& plan, std::int64_t records) {
  const std::filesystem::path folder = plan.folder / "site";
  const std::filesystem::path csv = plan.folder / "items.csv";
  ServedSite site(folder);
  std::ofstream file(csv);
  file << "id,name,on_hand\n";
  for (std::int64_t id = 1; id <= records; ++id) {
    file << fmt::format("{0},Item {0},500\n", id);
  }
  file.close();

  std::vector<std::pair<std::string, double>> figures;
  const auto time = [&](std::string name, const std::function<void()>& work) {
    figures.emplace_back(std::move(name) + ", ms", 1000 * secondsTaken(work));
  };
  time("`daybookctl record import`", [&] {
    runCommand(daybookctl(folder, {"record", "import", "item", csv}));
  });
  figures.emplace_back("sales a second, all over the file",
                       sellAmong(site, records, 100'000 / plan.shrink));
  time("`daybookctl record put`", [&] {
    runCommand(daybookctl(folder, {"record", "put", "item", "id=77", "name=Renamed"}));
  });
  HttpConnection http = site.connect();
  for (const std::string& path :
       std::vector<std::string>{"records", fmt::format("records?after={}", records / 2),
                                "records?key=77", "records?search=nowhere", "history?key=77"}) {
    time(fmt::format("`GET …/{}`", path.starts_with("records?after") ? "records?after=" : path),
         [&] { http.call("GET /v1/masters/item/" + path); });
  }
  return figures;
}

void measureMasters(const Plan& plan) {
  const std::int64_t many = 1'000'000 / plan.shrink;
  const auto small = timeMasterFile(plan, SaleMaker::usual_items);
  const auto large = timeMasterFile(plan, many);
  const auto spelt = [](double figure) {
    return figure < 100 ? fmt::format("{:.1f}", figure) : grouped(std::llround(figure));
  };
  std::vector<TableRow> rows{
      {"", counted(SaleMaker::usual_items, "record"), counted(many, "record")}};
  for (std::size_t row = 0; row < large.size(); ++row) {
    rows.push_back({large[row].first, spelt(small[row].second), spelt(large[row].second)});
  }
  printTable(rows);
}

[[maybe_unused]] const bool masters_section = registerSection(
    "masters", {"loading, posting to and browsing a million master records", measureMasters});

}  // namespace
}  // namespace daybook::bench
