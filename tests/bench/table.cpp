#include "tests/bench/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace daybook::bench {

void printTable(const std::vector<TableRow>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const TableRow& row : rows) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      widths[column] = std::max(widths[column], row.at(column).size());
    }
  }
  fmt::print("\n");
  for (const TableRow& row : rows) {
    fmt::print("| {:<{}} |", row[0], widths[0]);
    for (std::size_t column = 1; column < widths.size(); ++column) {
      fmt::print(" {:>{}} |", row[column], widths[column]);
    }
    if (&row == &rows.front()) {
      fmt::print("\n|{:-<{}}|", "", widths[0] + 2);
      for (std::size_t column = 1; column < widths.size(); ++column) {
        fmt::print("{:->{}}|", ":", widths[column] + 2);
      }
    }
    fmt::print("\n");
  }
  fmt::print("\n");
  std::fflush(stdout);
}

}  // namespace daybook::bench
