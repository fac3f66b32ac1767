#pragma once

#include "models/monitors/monitor_table.h"
#include "models/site/live_query.h"
#include "views/shell/shell.h"
#include "views/widgets/card.h"

namespace daybook::console {

// The Monitors menu, with the one table and selection that every page's monitor card shares. It
// also gives the finder their names.
class MonitorControls : public QObject {
  Q_DECLARE_TR_FUNCTIONS(MonitorControls)

 public:
  explicit MonitorControls(Shell& shell);

  MonitorTable& table() { return *table_; }
  // A view of the table, with the commands in its context menu.
  TableView* newView(const QString& key);
  QAction* initiate() const { return initiate_; }
  QAction* cancel() const { return cancel_; }
  QAction* shutDown() const { return shut_down_; }
  QAction* setWorkers() const { return set_workers_; }

  // A selection that is out of sight is no selection.
  std::vector<protocol::QueueStatus> selected() const;
  void select(const QString& name);
  static void askWorkers(Shell& shell, const protocol::QueueStatus& queue);

 private:
  using Test = bool (*)(const protocol::QueueStatus&);
  // Those of the selection, or of the whole site, that pass the test.
  std::vector<std::string> names(Test test, bool all) const;
  std::function<QString()> obstacle(Test test, bool all, const QString& if_none) const;
  template <class Operation>
  void order(const std::vector<std::string>& monitors, const QString& failure);
  void addCommands();
  void askToCancelNow();
  std::vector<Finding> find(const QString& typed);

  Shell& shell_;
  MonitorTable* table_;
  QItemSelectionModel* selection_;
  LiveQuery* trends_ = nullptr;
  QAction* initiate_ = nullptr;
  QAction* cancel_ = nullptr;
  QAction* cancel_now_ = nullptr;
  QAction* shut_down_ = nullptr;
  QAction* set_workers_ = nullptr;
};

}  // namespace daybook::console
