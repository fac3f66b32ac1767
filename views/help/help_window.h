#pragma once

#include <QCoreApplication>

#include "models/help/manual.h"
#include "models/tables/sheet.h"
#include "views/help/manual_view.h"
#include "views/widgets/controls.h"
#include "views/widgets/table_view.h"

namespace daybook::console {

// The manual, in a window of its own: its chapters, a search of them, and the way back.
class HelpWindow : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(HelpWindow)

 public:
  explicit HelpWindow(QWidget* parent);

  // Also brings the window to the front.
  void turnTo(const QUrl& url);

 private:
  QPushButton* makeStep(Icon icon, const QString& name, QKeySequence::StandardKey keys,
                        void (QTextBrowser::*step)(), void (QTextBrowser::*available)(bool));
  void search();
  void listChapters();
  void markChapter();
  void openChosenChapter();

  std::vector<manual::Chapter> chapters_ = manual::chapters();
  // Those that have what is searched for.
  QList<QUrl> listed_;
  SheetModel* titles_ = new SheetModel(this);
  TableView* contents_ = new TableView(*titles_, "help-contents", tr("Chapters"), nullptr);
  QLineEdit* search_ = searchField(tr("Search the manual"));
  ManualView* view_ = new ManualView;
};

}  // namespace daybook::console
