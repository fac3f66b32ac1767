#pragma once

#include "models/tables/keyed_table.h"
#include "views/widgets/column_layout.h"

namespace daybook::console {

// Shows any TableModel, with its loading, empty and failed states. It holds the rows still under
// the pointer, copies, exports and remembers its columns. Actions added to it are its context menu.
class TableView : public QTableView {
  Q_OBJECT

 public:
  // `key` is its object name, and the name under which its columns are remembered.
  TableView(TableModel& model, const QString& key, const QString& name, Preferences* preferences);

  void setEmptyText(Icon icon, const QString& headline, const QString& hint = {});
  // Makes it as tall as its rows, up to a number; it gives way when the window is short.
  void fitRows(int most);
  // With no header, rules or context menu.
  void makePlainList();

  // From the top. A row that goes never passes its selection to a neighbour.
  QList<int> selection() const;
  void selectOnly(int row);

  QSize sizeHint() const override;
  QSize minimumSizeHint() const override;

 Q_SIGNALS:
  void selectionMoved();
  // By a double click, or Enter.
  void rowOpened(int row);

 protected:
  bool viewportEvent(QEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

 private:
  int heightFor(int rows) const;
  void paintPlaceholder();
  void copy();
  void exportRows();

  TableModel& model_;
  CellDelegate* delegate_;
  ColumnLayout* columns_ = nullptr;
  Cell empty_;
  int most_rows_ = 0;
};

// The one row that is selected and in sight, or null.
template <class Row>
const Row* soleRow(const TableView& view, const KeyedTable<Row>& table) {
  const QList<int> rows = view.selection();
  return view.isVisible() && rows.size() == 1 && !table.gone(rows.first()) ? &table.at(rows.first())
                                                                           : nullptr;
}

}  // namespace daybook::console
