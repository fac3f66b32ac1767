#include "app/ctl/table.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/values/text.h"

namespace daybook::ctl {
namespace {

// fmt knows which characters take two cells, and tells only by how much it pads.
std::size_t displayWidth(const std::string& text) {
  return 2 * text.size() + 1 - fmt::formatted_size("{:{}}", text, text.size() + 1);
}

}  // namespace

Table::Table(Row headings) {
  for (std::string& heading : headings) {
    to_the_right_.push_back(heading.starts_with('>'));
    heading.erase(0, to_the_right_.back() ? 1 : 0);
  }
  if (!std::ranges::all_of(headings, &std::string::empty)) {
    add(std::move(headings));
  }
}

void Table::add(Row row) {
  std::ranges::transform(row, row.begin(), printable);
  rows_.push_back(std::move(row));
}

std::string Table::text(std::string_view indent) const {
  // One very long value runs over, and does not push the column of every other row aside.
  constexpr std::size_t widest = 60;
  std::vector<std::size_t> widths(to_the_right_.size(), 1);
  for (const Row& row : rows_) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t width = displayWidth(row[column]);
      widths.at(column) = std::max(widths.at(column), width <= widest ? width : 0);
    }
  }
  std::string lines;
  for (const Row& row : rows_) {
    std::string line(indent);
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += to_the_right_[column] ? fmt::format("{:>{}}  ", row[column], widths[column])
                                    : fmt::format("{:<{}}  ", row[column], widths[column]);
    }
    lines += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return lines;
}

std::string amountText(const protocol::Amount& amount) {
  std::string text = amount.text;
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  for (std::size_t at = std::min(text.find('.'), text.size()); at > sign + 3; at -= 3) {
    text.insert(at - 3, 1, ',');
  }
  return text;
}

std::string ageText(Instant since, Instant now) {
  return now - since < std::chrono::seconds(1) ? "0 s" : describeDuration(now - since);
}

}  // namespace daybook::ctl
