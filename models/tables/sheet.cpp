#include "models/tables/sheet.h"

#include <QSaveFile>

#include "engine/values/csv.h"
#include "engine/values/error.h"

namespace daybook::console {
namespace {

QString delimitedField(const QString& text) {
  return QString::fromStdString(csvText(text.toStdString()));
}

}  // namespace

void SheetModel::show(Sheet sheet) {
  std::vector<Column<std::vector<Cell>>> columns;
  columns.reserve(sheet.headings.size());
  for (const Heading& title : sheet.headings) {
    columns.push_back(
        {title.title, title.kind,
         [column = columns.size()](const std::vector<Cell>& row) { return row.at(column); }});
  }
  reset(std::move(columns), std::move(sheet.rows));
  setState(State::ready);
}

Sheet sheetOf(const TableModel& model, const QList<int>& rows, const QList<int>& columns) {
  Sheet sheet;
  for (const int column : columns) {
    sheet.headings.push_back(model.heading(column));
  }
  for (const int row : rows) {
    std::vector<Cell>& cells = sheet.rows.emplace_back();
    for (const int column : columns) {
      cells.push_back(model.cell(row, column));
    }
  }
  return sheet;
}

QString delimited(const Sheet& sheet, QChar separator) {
  QStringList fields;
  for (const Heading& heading : sheet.headings) {
    fields << delimitedField(heading.title);
  }
  QString text = fields.join(separator) + '\n';
  for (const std::vector<Cell>& row : sheet.rows) {
    fields.clear();
    for (const Cell& cell : row) {
      fields << (cell.exact.isEmpty() ? delimitedField(cell.text) : cell.exact);
    }
    text += fields.join(separator) + '\n';
  }
  return text;
}

QByteArray spreadsheetBytes(const QString& text) {
  // Without the byte-order mark, Excel does not read UTF-8.
  return (QChar(QChar::ByteOrderMark) + text).toUtf8();
}

void writeCsv(const Sheet& sheet, const QString& path) {
  writeWhole(spreadsheetBytes(delimited(sheet, ',')), path);
}

void writeWhole(const QByteArray& bytes, const QString& path) {
  QSaveFile file(path);
  if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit()) {
    fail(ErrorCode::unavailable, "{}: {}", path.toStdString(), file.errorString().toStdString());
  }
}

}  // namespace daybook::console
