#pragma once

#include <functional>
#include <span>

#include "models/tables/table_model.h"

namespace daybook::console {

template <class Row>
struct Column {
  QString title;
  ColumnKind kind = ColumnKind::label;
  // Called only for what is on screen.
  std::function<Cell(const Row&)> cell;
};

// A table of typed rows, shown through a list of columns.
template <class Row>
class RowTable : public TableModel {
 public:
  RowTable(std::vector<Column<Row>> columns, QObject* parent) : TableModel(parent) {
    setColumns(std::move(columns));
  }

  const Row& at(int row) const { return rows_.at(static_cast<std::size_t>(row)); }
  const std::vector<Row>& rows() const { return rows_; }

  int rowCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
  }

  Cell cell(int row, int column) const override {
    return columns_.at(static_cast<std::size_t>(column)).cell(at(row));
  }

 protected:
  // For another subject altogether. Live changes go by row.
  void reset(std::vector<Column<Row>> columns, std::vector<Row> rows) {
    beginResetModel();
    setColumns(std::move(columns));
    rows_ = std::move(rows);
    endResetModel();
  }

  void insert(int first, std::span<const Row> rows) {
    if (!rows.empty()) {
      beginInsertRows({}, first, first + static_cast<int>(rows.size()) - 1);
      rows_.insert(rows_.begin() + first, rows.begin(), rows.end());
      endInsertRows();
    }
  }

  void remove(int first, int count) {
    if (count > 0) {
      beginRemoveRows({}, first, first + count - 1);
      rows_.erase(rows_.begin() + first, rows_.begin() + first + count);
      endRemoveRows();
    }
  }

  void moveUp(int from, int to) {
    beginMoveRows({}, from, from, {}, to);
    std::rotate(rows_.begin() + to, rows_.begin() + from, rows_.begin() + from + 1);
    endMoveRows();
  }

  void change(int row, const Row& fresh) {
    if (Row& old = rows_.at(static_cast<std::size_t>(row)); old != fresh) {
      old = fresh;
      announceRows(row, row);
    }
  }

 private:
  void setColumns(std::vector<Column<Row>> columns) {
    columns_ = std::move(columns);
    std::vector<Heading> headings;
    headings.reserve(columns_.size());
    for (const Column<Row>& column : columns_) {
      headings.push_back({column.title, column.kind});
    }
    setHeadings(std::move(headings));
  }

  std::vector<Column<Row>> columns_;
  std::vector<Row> rows_;
};

}  // namespace daybook::console
