#pragma once

#include <QHeaderView>
#include <QStyledItemDelegate>

#include "models/tables/table_model.h"

namespace daybook::console {

// Draws the cells of a TableModel.
class CellDelegate : public QStyledItemDelegate {
 public:
  CellDelegate(const TableModel& model, QObject* parent)
      : QStyledItemDelegate(parent), model_(model) {}

  void setRuled(bool ruled) { ruled_ = ruled; }
  // With their padding.
  int widthOfHeading(int column) const;
  int widthOf(int row, int column) const;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override;
  bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                 const QModelIndex& index) override;

 private:
  const TableModel& model_;
  bool ruled_ = true;
};

// Draws its headings, in line with the cells.
class HeadingRow : public QHeaderView {
 public:
  explicit HeadingRow(const TableModel& model) : QHeaderView(Qt::Horizontal), model_(model) {}

  QSize sizeHint() const override { return {0, 28}; }

 protected:
  void paintSection(QPainter* painter, const QRect& area, int column) const override;

 private:
  const TableModel& model_;
};

}  // namespace daybook::console
