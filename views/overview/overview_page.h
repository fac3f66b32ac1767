#pragma once

#include "models/overview/totals_table.h"
#include "views/monitors/monitor_controls.h"
#include "views/overview/tile.h"

namespace daybook::console {

// The site at a glance.
class OverviewPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(OverviewPage)

 public:
  OverviewPage(Shell& shell, MonitorControls& monitors);

  // Another feature's card, in the bottom row.
  void addCard(Card* card);
  // Follows the day's state on its tile, such as "3 things would stop the close".
  void setDayRemark(const QString& remark);

 private:
  Card* makeThroughput(const MonitorTable& monitors);
  Card* makeTotals(Shell& shell);
  void showStatus();

  LiveSite& site_;
  Tile* day_ = new Tile(tr("Business day"));
  Tile* posted_ = new Tile(tr("Posted today"));
  Tile* waiting_ = new Tile(tr("Waiting"));
  Tile* stuck_ = new Tile(tr("Stuck"));
  Card* monitors_ = nullptr;
  QBoxLayout* cards_ = nullptr;
  TotalsTable* totals_;
  QString day_remark_;
};

OverviewPage& addOverview(Shell& shell, MonitorControls& monitors);

}  // namespace daybook::console
