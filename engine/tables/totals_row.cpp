#include "engine/tables/totals_row.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "engine/tables/number_cell.h"
#include "engine/values/conventions.h"
#include "engine/values/text.h"

namespace daybook::tables {
namespace {

// "Total", "Grand total:", "Totals for March"
bool isTotalsLabel(std::string_view cell) {
  static constexpr std::array<std::string_view, 12> words{
      "total",  "totals",      "subtotal", "sub-total", "sum",    "summe",
      "gesamt", "gesamtsumme", "totaal",   "totale",    "totaux", "totales"};
  if (std::ranges::none_of(cell, isLetter)) {
    return false;
  }
  cell.remove_suffix(cell.ends_with(':') ? 1 : 0);
  const std::string_view first = cell.substr(0, cell.find(' '));
  const std::string_view last = cell.substr(cell.rfind(' ') + 1);
  return std::ranges::any_of(words, [&](std::string_view word) {
    return (first.size() == word.size() && equalIgnoringCase(first, word)) ||
           (last.size() == word.size() && equalIgnoringCase(last, word));
  });
}

double roughValue(std::string_view number) {
  double value = 0;
  std::from_chars(number.begin(), number.end(), value);
  return value;
}

}  // namespace

bool hasTotalsLabel(Cells cells) {
  return isTotalsLabel(*std::ranges::find_if_not(cells, &std::string_view::empty));
}

TotalsWatch::Verdict TotalsWatch::judge(Cells cells) const {
  const std::string_view label = *std::ranges::find_if_not(cells, &std::string_view::empty);
  const bool labelled = isTotalsLabel(label);
  if (!labelled && !cells.front().empty()) {
    return Verdict::data;
  }
  const auto [numbers, sums, words, gaps] = tally(cells, labelled ? label.data() : nullptr);
  const bool adds_up = numbers > 0 && sums == numbers && rows_ > 1;
  if (!labelled) {
    return adds_up && words == 0 ? Verdict::totals_if_last : Verdict::data;
  }
  if (adds_up) {
    return Verdict::totals;
  }
  // With only a word to go by, "Total Care Toothpaste" is an item.
  const bool bare = label.find(' ') == std::string_view::npos || label.ends_with("otal");
  if (words > 0 || numbers == 0 || (!bare && gaps < 2)) {
    return Verdict::data;
  }
  return gaps > 1 ? Verdict::totals : Verdict::totals_if_last;
}

TotalsWatch::Tally TotalsWatch::tally(Cells cells, const char* label) const {
  Tally found;
  for (std::size_t column = 0; column < sums_.size(); ++column) {
    const std::string_view cell = column < cells.size() ? cells[column] : "";
    if (cell.empty()) {
      found.gaps += sums_[column] ? 0 : 1;
    } else if (cell.data() == label) {
      continue;
    } else if (sums_[column]) {
      ++found.numbers;
      found.sums += repeatsSum(column, cell) ? 1 : 0;
    } else {
      found.words += NumberCell(cell).fits() == 0 ? 1 : 0;
    }
  }
  return found;
}

void TotalsWatch::add(std::size_t column, std::string_view number) {
  sums_[column] = sums_[column].value_or(0) + roughValue(number);
}

bool TotalsWatch::repeatsSum(std::size_t column, std::string_view cell) const {
  const NumberCell number(cell);
  std::string plain;
  return std::ranges::any_of(std::array{DecimalMark::point, DecimalMark::comma}, [&](auto mark) {
    if ((number.fits() & only(mark)) == 0) {
      return false;
    }
    number.write(only(mark), plain);
    // A report may round its total to cents.
    return std::abs(roughValue(plain) - *sums_[column]) < 0.0051;
  });
}

}  // namespace daybook::tables
