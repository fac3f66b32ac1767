#pragma once

#include <QPushButton>

#include "models/register/transaction_sheets.h"
#include "models/site/live_query.h"
#include "views/shell/shell.h"
#include "views/widgets/banner.h"
#include "views/widgets/placeholder.h"
#include "views/widgets/tabs.h"

namespace daybook::console {

// One transaction in any state: its data, its audit trail and its way here. It follows one that is
// unfinished until it ends.
class TransactionPane : public QStackedWidget {
  Q_DECLARE_TR_FUNCTIONS(TransactionPane)

 public:
  explicit TransactionPane(Shell& shell);

  void showTransaction(const protocol::ShowTransaction& which);

 private:
  void fill(TransactionSheets sheets);

  LiveSite& site_;
  LiveQuery* query_;
  std::optional<protocol::ShowTransaction> wanted_;
  // What the tables were last filled from, so that they are left alone while it stays the same.
  QString filled_from_;
  Placeholder* placeholder_ =
      new Placeholder(Icon::receipt, tr("Select a transaction"),
                      tr("See its data, and every record that it changed."));
  SheetModel* data_ = new SheetModel(this);
  SheetModel* audit_ = new SheetModel(this);
  SheetModel* timeline_ = new SheetModel(this);
  Label* name_ = new Label({}, TextStyle::title);
  Label* amount_ = new Label({}, TextStyle::title);
  Label* state_ = new Label({}, TextStyle::strong);
  Label* facts_ = new Label({}, TextStyle::body, Tone::muted);
  Notice* why_ = new Notice;
  QPushButton* onward_;
  // Set while it is stuck.
  std::optional<ItemId> stuck_;
  Tabs* tabs_ = new Tabs(tr("The transaction's details"));
  TableView* audit_view_;
  TableView* timeline_view_;
};

}  // namespace daybook::console
