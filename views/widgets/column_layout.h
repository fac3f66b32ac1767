#pragma once

#include <QTableView>
#include <QTimer>

#include "models/site/preferences.h"
#include "views/widgets/cell_delegate.h"

class QMenu;

namespace daybook::console {

// Fits a table's columns to their cells and to the room, and remembers those that the user has
// resized, moved or hidden. Columns only grow by themselves, so that live figures do not jiggle.
class ColumnLayout : public QObject {
  Q_DECLARE_TR_FUNCTIONS(ColumnLayout)

 public:
  // With no preferences, nothing is remembered.
  ColumnLayout(QTableView& view, const TableModel& model, const CellDelegate& delegate,
               Preferences* preferences, QString key);

  void fit();
  // Those that show, from left to right.
  QList<int> shown() const;

 private:
  void restore();
  void remember();
  void measure();
  void share(QList<int>& widths, int room) const;
  void offerColumns(const QPoint& at);

  QTableView& view_;
  const TableModel& model_;
  const CellDelegate& delegate_;
  Preferences* preferences_;
  QString key_;
  QList<int> needed_;
  // By title.
  QVariantMap chosen_widths_;
  bool arranging_ = false;
  QTimer soon_;
};

}  // namespace daybook::console
