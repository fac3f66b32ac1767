#pragma once

#include <QPlainTextEdit>

#include "engine/protocol/stuck.h"
#include "models/site/live_query.h"
#include "models/tables/sheet.h"
#include "views/stuck/stuck_commands.h"
#include "views/widgets/banner.h"
#include "views/widgets/controls.h"
#include "views/widgets/placeholder.h"
#include "views/widgets/tabs.h"

namespace daybook::console {

// One stuck item: what happened in plain words, its data, its attempts and its dry run.
class StuckPane : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(StuckPane)

 public:
  StuckPane(Shell& shell, StuckCommands& commands);

  // Those that are selected.
  void showItems(const std::vector<protocol::ItemInfo>& items);

 private:
  struct Story;
  void fill(Story story);
  void followDryRun(const protocol::StuckDetail& item);

  LiveSite& site_;
  std::optional<ItemId> id_;
  // What the tables were last filled from, so that they are left alone while it stays the same.
  std::optional<protocol::StuckDetail> shown_;
  std::optional<protocol::DryRun> dry_run_;

  SheetModel* data_ = new SheetModel(this);
  SheetModel* history_ = new SheetModel(this);
  SheetModel* audit_ = new SheetModel(this);
  Label* name_ = new Label({}, TextStyle::title);
  Paragraph* explanation_ = new Paragraph;
  QPlainTextEdit* output_ = outputBox("stuck-output", tr("Program output"));
  Notice* verdict_ = new Notice;
  QWidget* dry_run_tab_;
  TableView* audit_view_;
  Placeholder* placeholder_ = new Placeholder(Icon::none, {});
  QStackedWidget* body_ = new QStackedWidget;
  QPushButton* edit_;
  QPushButton* done_;
  QPushButton* resolve_;
  QWidget* heading_;
  LiveQuery* query_;
  LiveQuery* dry_run_query_;
};

}  // namespace daybook::console
