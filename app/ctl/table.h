#pragma once

#include <string>
#include <vector>

#include "engine/protocol/scalars.h"

namespace daybook::ctl {

// Aligned columns for a terminal. Every cell passes through printable().
class Table {
 public:
  using Row = std::vector<std::string>;

  // A heading that starts with ">" aligns its column to the right. If no heading has any other
  // text, there is no line of headings.
  explicit Table(Row headings);

  void add(Row row);
  std::string text(std::string_view indent = "") const;

 private:
  std::vector<bool> to_the_right_;
  std::vector<Row> rows_;
};

// "58,635.560"
std::string amountText(const protocol::Amount& amount);
// "12 min"
std::string ageText(Instant since, Instant now);

}  // namespace daybook::ctl
