#pragma once

#include <QAbstractTableModel>

#include <vector>

#include "models/tables/cell.h"

namespace daybook::console {

enum class ColumnKind {
  label,   // as wide as its text
  prose,   // takes the room that is left, and is cut short when there is none
  digits,  // a time: digits line up, from the left
  number,  // digits line up, from the right
  age,     // a number that grows by itself
  trend,
};

struct Heading {
  QString title;
  ColumnKind kind = ColumnKind::label;

  bool alignsRight() const { return kind == ColumnKind::number || kind == ColumnKind::age; }
};

// What every table of the console is to its view: headings, cells, and how loading went.
class TableModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  enum class State { loading, ready, failed };

  using QAbstractTableModel::QAbstractTableModel;

  const Heading& heading(int column) const;
  virtual Cell cell(int row, int column) const = 0;

  State state() const { return state_; }
  const QString& failure() const { return failure_; }
  void fail(const QString& why);

  // While the pointer is over the table, no row may move.
  virtual void setHeld(bool held) = 0;
  // Has the ages drawn again.
  void tick();

  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 Q_SIGNALS:
  void stateChanged();

 protected:
  // Before there is a view, or within a reset.
  void setHeadings(std::vector<Heading> headings) { headings_ = std::move(headings); }
  void setState(State state);
  void announceRows(int first, int last);

 private:
  std::vector<Heading> headings_;
  State state_ = State::loading;
  QString failure_;
};

}  // namespace daybook::console
