#pragma once

#include "engine/tables/row_reader.h"

namespace daybook::tables {

// Tells a row that sums up the others from a row of data, such as a sale to a firm named Total.
class TotalsWatch {
 public:
  enum class Verdict { data, totals, totals_if_last };

  explicit TotalsWatch(std::size_t columns = 0) : sums_(columns) {}

  Verdict judge(Cells cells) const;
  // Takes note of a number, in its canonical text, in a row of data.
  void add(std::size_t column, std::string_view number);
  void endRow() { ++rows_; }

 private:
  bool repeatsSum(std::size_t column, std::string_view cell) const;

  // Only for the columns that are read as numbers. They need not be exact.
  std::vector<std::optional<double>> sums_;
  std::int64_t rows_ = 0;
};

// Whether the first thing in the row is a word such as "Total".
bool hasTotalsLabel(Cells cells);

}  // namespace daybook::tables
