#pragma once

#include "models/tables/row_table.h"

namespace daybook::console {

// One line of the finder.
struct Finding {
  Icon icon = Icon::none;
  QString title;
  Cell remark;
  // A shortcut, or an amount.
  QString aside;
  // Empty if it cannot be chosen, and then the remark says why.
  std::function<void()> choose;
};

// Answers what was typed by calling `found` once at most, at once or later, on the GUI thread.
using Search =
    std::function<void(const QString& typed, std::function<void(std::vector<Finding>)> found)>;

// Whether each typed word is within the text, in either case.
bool matchesWords(const QString& text, const QString& typed);

class FindingTable : public RowTable<Finding> {
 public:
  explicit FindingTable(QObject* parent);

  void clear();
  // Late answers go below, so that they move nothing.
  void append(const std::vector<Finding>& findings) { insert(rowCount(), findings); }
  void setHeld(bool /*held*/) override {}

 private:
  static std::vector<Column<Finding>> columns();
};

}  // namespace daybook::console
