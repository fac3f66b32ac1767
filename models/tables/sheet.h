#pragma once

#include "models/tables/row_table.h"

namespace daybook::console {

// Cells that are worked out in advance, on any thread, for a table whose columns depend on its
// subject.
struct Sheet {
  std::vector<Heading> headings;
  std::vector<std::vector<Cell>> rows;
};

class SheetModel : public RowTable<std::vector<Cell>> {
 public:
  explicit SheetModel(QObject* parent) : RowTable({}, parent) {}

  void show(Sheet sheet);
  // A sheet changes only when the user turns to another, or its subject changes state.
  void setHeld(bool /*held*/) override {}
};

// These rows and columns of a table, as they stand.
Sheet sheetOf(const TableModel& model, const QList<int>& rows, const QList<int>& columns);

// Text that a spreadsheet opens or pastes, with a line of titles. Numbers and times are exact, and
// no other value can become a formula.
QString delimited(const Sheet& sheet, QChar separator);

// What a file of this delimited text holds.
QByteArray spreadsheetBytes(const QString& text);

// These replace the file whole or not at all, and block.
void writeWhole(const QByteArray& bytes, const QString& path);
void writeCsv(const Sheet& sheet, const QString& path);

}  // namespace daybook::console
