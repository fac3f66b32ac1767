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
  // The cells of a row, apart from its label.
  struct Tally {
    int numbers = 0;
    // Those of the numbers that are the sum of their column.
    int sums = 0;
    int words = 0;
    // Empty cells in the columns that do not hold numbers.
    int gaps = 0;
  };

  Tally tally(Cells cells, const char* label) const;
  bool repeatsSum(std::size_t column, std::string_view cell) const;

  // Only for the columns that are read as numbers. They need not be exact.
  std::vector<std::optional<double>> sums_;
  std::int64_t rows_ = 0;
};

// Whether the first thing in the row is a word such as "Total".
bool hasTotalsLabel(Cells cells);

}  // namespace daybook::tables
