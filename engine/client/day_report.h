#pragma once

#include <functional>

#include "engine/protocol/days.h"

// A day's report as tables, for whatever shows it: a terminal, a spreadsheet or a printed page.
namespace daybook {

struct ReportColumn {
  // Counts and amounts are plain digits, such as "-1234.50", or empty. Text may be anything.
  enum class Kind { text, count, amount };

  std::string title;
  Kind kind = Kind::text;
};

struct ReportTable {
  std::string title;
  // If no column has a title, each row is a name and a value.
  std::vector<ReportColumn> columns;
  std::vector<std::vector<std::string>> rows;
  bool ends_with_total = false;
};

// Those with no rows are left out. Times are in the site's zone. An amount within a sentence is
// spelled by `money`, or else exactly and with its currency.
std::vector<ReportTable> reportTables(
    const protocol::DayReport& report,
    const std::function<std::string(const protocol::Amount&)>& money = {});

// Each table under its title, with a blank line between them. No cell can become a formula.
std::string reportCsv(const std::vector<ReportTable>& tables);

}  // namespace daybook
