#pragma once

#include "models/submit/file_sheets.h"
#include "views/widgets/message_list.h"
#include "views/widgets/table_view.h"
#include "views/widgets/tabs.h"

namespace daybook::console {

// How each column of a file was read, its first transactions, and what is wrong with it.
class FilePreview : public Tabs {
  Q_DECLARE_TR_FUNCTIONS(FilePreview)

 public:
  FilePreview();

  void clear();
  void present(const protocol::FilePreview& preview, const Format& format);

 private:
  SheetModel* columns_ = new SheetModel(this);
  SheetModel* transactions_ = new SheetModel(this);
  TableView* columns_view_;
  TableView* transactions_view_;
  MessageList* problems_ = new MessageList("file-problems", tr("Problems"));
};

}  // namespace daybook::console
