#pragma once

#include <QLineEdit>

#include "models/finding_table.h"
#include "views/shell/commands.h"
#include "views/widgets/table_view.h"

namespace daybook::console {

// Ctrl+K: one field for commands, pages and whatever the features' searches find. It covers its
// parent while it is open.
class Finder : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(Finder)

 public:
  Finder(Commands& commands, QWidget* parent);

  void addSearch(Search search) { searches_.push_back(std::move(search)); }
  void open();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void search();
  std::vector<Finding> commandsLike(const QString& typed) const;
  void take(const std::vector<Finding>& findings);
  void choose(int row);
  void dismiss();

  Commands& commands_;
  std::vector<Search> searches_;
  FindingTable* findings_ = new FindingTable(this);
  QLineEdit* field_;
  TableView* list_;
  QWidget* card_;
  QPointer<QWidget> focus_before_;
  int question_ = 0;
  // Enter came before any answer, as it does from a barcode scanner.
  bool choose_first_ = false;
};

}  // namespace daybook::console
