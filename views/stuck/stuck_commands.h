#pragma once

#include "models/tables/keyed_table.h"
#include "views/shell/shell.h"

namespace daybook::console {

// What people do to stuck items. The commands act on the rows that are selected in whichever of
// their tables is on screen, by the ids that those rows had when the user asked.
class StuckCommands : public QObject {
  Q_DECLARE_TR_FUNCTIONS(StuckCommands)

 public:
  using Items = KeyedTable<protocol::ItemInfo>;

  explicit StuckCommands(Shell& shell);

  // Also puts the commands in the view's context menu.
  void serve(TableView& view, const Items& items);
  QAction* retry() const { return retry_; }
  QAction* discard() const { return discard_; }
  QAction* edit() const { return edit_; }
  QAction* markDone() const { return done_; }
  QAction* resolve() const { return resolve_; }

  struct Chosen {
    std::vector<ItemId> ids;
    protocol::Amount amount;
    // "invoice 536365", or "3 items"
    QString name;
    // Whether a call of unknown outcome is among them.
    bool unknown = false;
    // Whether it is one item, and a conflict with another site.
    bool conflict = false;
  };
  // `known` are some of the items, the first among them.
  Chosen describe(std::vector<ItemId> ids, protocol::Amount amount,
                  const std::vector<protocol::ItemInfo>& known) const;
  void askToRetry(const Chosen& confirmed);
  void askToEditItems(const Chosen& confirmed);
  void askToMarkDone(const Chosen& confirmed);
  void askToDiscard(const Chosen& confirmed);

 private:
  Chosen chosen() const;
  QString obstacle() const;
  QString worth(const Chosen& items) const;
  void retryItems(const std::vector<ItemId>& ids);
  void reportRetried(const std::vector<ItemId>& ids, const protocol::Mended& mended);
  void warnOfRelapse(const std::vector<ItemId>& ids);
  void report(const protocol::Mended& mended, const QString& one, const QString& many);

  Shell& shell_;
  std::vector<std::pair<const TableView*, const Items*>> tables_;
  QAction* retry_;
  QAction* edit_;
  QAction* done_;
  QAction* resolve_;
  QAction* discard_;
};

}  // namespace daybook::console
