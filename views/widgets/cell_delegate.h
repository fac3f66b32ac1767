#pragma once

#include <QStyledItemDelegate>

#include "models/table_model.h"

namespace daybook::console {

// Draws the cells of a TableModel.
class CellDelegate : public QStyledItemDelegate {
 public:
  CellDelegate(const TableModel& model, QObject* parent)
      : QStyledItemDelegate(parent), model_(model) {}

  void setRuled(bool ruled) { ruled_ = ruled; }
  // With its padding.
  int widthOf(int row, int column) const;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override;
  bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                 const QModelIndex& index) override;

 private:
  const TableModel& model_;
  bool ruled_ = true;
};

}  // namespace daybook::console
