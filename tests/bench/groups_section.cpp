// Whether a line costs more in a long group than in a short one.
#include <fmt/core.h>

#include <cmath>

#include "engine/values/text.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

constexpr std::int64_t lines_a_request = 20'000;

std::string makeGroup(SaleMaker& maker, std::int64_t lines) {
  constexpr std::string_view label = R"("data":)";
  std::string group;
  std::string sale;
  for (std::int64_t line = 0; line < lines; ++line) {
    maker.next(sale);
    const std::size_t data = sale.find(label) + label.size();
    group += line == 0 ? sale.substr(0, data) + '[' : ",";
    group.append(sale, data, sale.size() - data - 1);
  }
  return group + "]}";
}

double linesASecond(const Plan& plan, std::int64_t lines) {
  const std::filesystem::path folder = plan.folder / "site";
  ServedSite site(folder);
  const Totals opening = site.masters();
  SaleMaker maker;
  std::vector<std::vector<std::string>> requests(static_cast<std::size_t>(20 / plan.shrink));
  for (std::vector<std::string>& request : requests) {
    while (std::ssize(request) * lines < lines_a_request) {
      request.push_back(makeGroup(maker, lines));
    }
  }
  HttpConnection http = site.connect();
  const double seconds = secondsTaken([&] {
    for (const std::vector<std::string>& request : requests) {
      http.call("POST /v1/transactions?wait=posted", request);
    }
  });
  Totals sent = maker.made();
  sent.count /= lines;
  require(site.masters() == opening + sent, "the books do not balance");
  return static_cast<double>(maker.made().count) / seconds;
}

void measureGroups(const Plan& plan) {
  std::vector<TableRow> table{{"lines in a group", "lines a second"}};
  for (const std::int64_t lines : {1, 10, 1000, 20'000}) {
    table.push_back({grouped(lines), grouped(std::llround(linesASecond(plan, lines)))});
  }
  printTable(table);
}

[[maybe_unused]] const bool groups_section =
    registerSection("groups", {"groups of 1 to 20,000 lines", measureGroups});

}  // namespace
}  // namespace daybook::bench
