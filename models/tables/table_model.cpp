#include "models/tables/table_model.h"

namespace daybook::console {
namespace {

QVariant alignmentOf(const Heading& heading) {
  return static_cast<int>(Qt::AlignVCenter |
                          (heading.alignsRight() ? Qt::AlignRight : Qt::AlignLeft));
}

}  // namespace

const Heading& TableModel::heading(int column) const {
  return headings_.at(static_cast<std::size_t>(column));
}

void TableModel::fail(const QString& why) {
  failure_ = why;
  state_ = State::failed;
  Q_EMIT stateChanged();
}

void TableModel::setState(State state) {
  if (std::exchange(state_, state) != state) {
    Q_EMIT stateChanged();
  }
}

void TableModel::tick() {
  for (int column = 0; column < columnCount() && rowCount() > 0; ++column) {
    if (heading(column).kind == ColumnKind::age) {
      Q_EMIT dataChanged(index(0, column), index(rowCount() - 1, column));
    }
  }
}

void TableModel::announceRows(int first, int last) {
  if (first <= last) {
    Q_EMIT dataChanged(index(first, 0), index(last, columnCount() - 1));
  }
}

int TableModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(headings_.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) {
    return {};
  }
  switch (role) {
    case Qt::DisplayRole:
    case Qt::AccessibleTextRole:
      return cell(index.row(), index.column()).text;
    case Qt::TextAlignmentRole:
      return alignmentOf(heading(index.column()));
    default:
      return {};
  }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
    return {};
  }
  if (role == Qt::DisplayRole) {
    return heading(section).title;
  }
  return role == Qt::TextAlignmentRole ? alignmentOf(heading(section)) : QVariant();
}

}  // namespace daybook::console
