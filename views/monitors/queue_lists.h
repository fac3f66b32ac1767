#pragma once

#include "models/journal/journal_table.h"
#include "models/monitors/item_table.h"
#include "models/site/live_query.h"
#include "views/stuck/stuck_commands.h"
#include "views/widgets/tabs.h"

namespace daybook::console {

// One monitor's stuck items, waiting items and history.
class QueueLists : public Tabs {
  Q_DECLARE_TR_FUNCTIONS(QueueLists)

 public:
  QueueLists(Shell& shell, StuckCommands& commands);

  // Call it with every status. Null is for no monitor.
  void showQueue(const protocol::QueueStatus* queue);
  void turnToTrouble();

 private:
  template <class Table>
  struct List {
    Table* table;
    TableView* view;
    LiveQuery* query;
    Label* note;
  };
  template <class Table>
  List<Table> addList(const QString& key, const QString& title);
  void follow();

  Shell& shell_;
  List<ItemTable> stuck_;
  List<ItemTable> waiting_;
  List<JournalTable> history_;
  std::optional<protocol::QueueStatus> queue_;
};

}  // namespace daybook::console
