#pragma once

#include "models/keyed_table.h"
#include "views/shell/shell.h"

namespace daybook::console {

// Retry and Discard. They act on the rows that are selected in whichever of their tables is on
// screen, by the ids that those rows had when the user asked.
class StuckCommands : public QObject {
  Q_DECLARE_TR_FUNCTIONS(StuckCommands)

 public:
  using Items = KeyedTable<protocol::ItemInfo>;

  explicit StuckCommands(Shell& shell);

  // Also puts the commands in the view's context menu.
  void serve(TableView& view, const Items& items);
  QAction* retry() const { return retry_; }
  QAction* discard() const { return discard_; }

 private:
  struct Chosen {
    std::vector<ItemId> ids;
    protocol::Amount amount;
    // "invoice 536365", or "3 items"
    QString name;
  };
  Chosen chosen() const;
  QString obstacle() const;
  void retryChosen();
  void warnOfRelapse(const std::vector<ItemId>& ids);
  void askToDiscard();
  void report(const protocol::Mended& mended, const QString& one, const QString& many);

  Shell& shell_;
  std::vector<std::pair<const TableView*, const Items*>> tables_;
  QAction* retry_;
  QAction* discard_;
};

}  // namespace daybook::console
