#include "views/submit/file_preview.h"

namespace daybook::console {

FilePreview::FilePreview()
    : Tabs(tr("Preview")),
      columns_view_(new TableView(*columns_, "file-columns", tr("Columns"), nullptr)),
      transactions_view_(
          new TableView(*transactions_, "file-transactions", tr("Transactions"), nullptr)) {
  problems_->setPlaceholderText(tr("None"));
  add(tr("Columns"), columns_view_);
  add(tr("Transactions"), transactions_view_);
  add(tr("Problems"), problems_);
  clear();
}

void FilePreview::clear() {
  for (TableView* view : {columns_view_, transactions_view_}) {
    view->setEmptyText(Icon::file_earmark_arrow_up, tr("Choose a file"),
                       tr("You will see how it is read before anything is stored."));
  }
  columns_->show({});
  transactions_->show({});
  problems_->clear();
  setTitle(problems_, tr("Problems"));
}

void FilePreview::present(const protocol::FilePreview& preview, const Format& format) {
  columns_view_->setEmptyText(Icon::none, tr("A JSON file names its fields itself"));
  transactions_view_->setEmptyText(Icon::none, preview.problems.empty()
                                                   ? tr("The file has no transactions")
                                                   : tr("They are listed once every row is sound"));
  columns_->show(preview.columns.empty() ? Sheet() : FileSheets::columns(preview));
  transactions_->show(FileSheets::transactions(preview, format));
  QStringList problems;
  for (const std::string& problem : preview.problems) {
    problems << FileSheets::reworded(problem);
  }
  problems_->setMessages(problems.join('\n'));
  setTitle(problems_,
           problems.isEmpty() ? tr("Problems") : tr("Problems · %1").arg(problems.size()));
  if (problems.size() > 1) {
    turnTo(problems_);
  } else {
    turnTo(preview.columns.empty() ? transactions_view_ : columns_view_);
  }
}

}  // namespace daybook::console
