#include "views/overview/overview_page.h"

#include "models/strings.h"
#include "models/words.h"
#include "views/widgets/chart.h"
#include "views/widgets/controls.h"

namespace daybook::console {

OverviewPage::OverviewPage(Shell& shell, MonitorControls& monitors)
    : Page(PageId::overview, tr("Overview"), Icon::speedometer2),
      site_(shell.site()),
      totals_(new TotalsTable(site_, this)) {
  TableView* view = monitors.newView("overview-monitors");
  view->fitRows(12);
  setFocusProxy(view);
  posted_->setObjectName("posted-today");
  connect(view, &TableView::rowOpened, this, [&shell, &table = monitors.table()](int row) {
    shell.go({PageId::monitors, {toQt(table.at(row).queue.name)}});
  });

  monitors_ = new Card(tr("Monitors"), view,
                       {iconButtonFor(monitors.initiate()), iconButtonFor(monitors.cancel())});
  cards_ = sideBySide({{makeThroughput(monitors.table()), 6}, {makeTotals(shell), 5}});
  // Room for four rows, which a long list of monitors must leave.
  cards_->addStrut(192);
  setLayout(down(
      {sideBySide({{day_, 1}, {posted_, 1}, {waiting_, 1}, {stuck_, 1}}), monitors_, {cards_, 1}}));

  connect(&site_, &LiveSite::statusChanged, this, &OverviewPage::showStatus);
  showStatus();
}

void OverviewPage::addCard(Card* card) {
  card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  cards_->addWidget(card, 5);
}

void OverviewPage::setDayRemark(const QString& remark) {
  day_remark_ = remark;
  showStatus();
}

Card* OverviewPage::makeThroughput(const MonitorTable& monitors) {
  auto* chart = new Chart(tr("Transactions a second"), site_.format());
  connect(&monitors, &MonitorTable::trendsChanged, chart, [this, chart, &monitors] {
    const auto posts = [this](std::string_view queue) { return site_.posts(queue); };
    chart->plot({{tr("Accepted"), Tone::muted, monitors.rates(&protocol::QueueTrend::in, posts)},
                 {tr("Posted"), Tone::accent, monitors.rates(&protocol::QueueTrend::out, posts)}},
                monitors.trends().end, monitors.trends().step_ms);
  });
  return new Card(chart->accessibleName(), chart);
}

Card* OverviewPage::makeTotals(Shell& shell) {
  TableView* view = shell.newTable(*totals_, "overview-totals", tr("Today's totals"));
  view->setEmptyText(Icon::receipt, tr("No transactions yet today"),
                     tr("Transactions ▸ Submit File posts a CSV or JSON file."));
  auto* query = new LiveQuery(site_, view);
  connect(query, &LiveQuery::failed, totals_, &TableModel::fail);
  query->follow(
      [](Client& client) {
        return client.call(protocol::ListTotals{.date = client.call(protocol::GetStatus{}).day.date,
                                                .limit = 10'000});
      },
      [this](const std::vector<protocol::DayTotals>& rows) {
        totals_->show(rows);
        showStatus();
      });
  return new Card(tr("Today's totals"), view);
}

void OverviewPage::showStatus() {
  const protocol::Status& status = site_.status();
  const Format& format = site_.format();
  std::int64_t waiting = 0;
  std::int64_t stuck = 0;
  double rate = 0;
  Instant oldest = status.now;
  for (const protocol::QueueStatus& queue : status.queues) {
    waiting += queue.depth;
    stuck += queue.stuck;
    rate += site_.posts(queue.name) ? queue.out_rate : 0;
    oldest = std::min(oldest, queue.oldest.value_or(oldest));
  }
  monitors_->note().setText(Words::running(site_));
  const auto pair = [](const QString& one, const QString& other) {
    return other.isEmpty() ? one : tr("%1 · %2").arg(one, other);
  };
  const protocol::DayStatus day = site_.dayInHand();
  day_->setFigure(format.day(day.date),
                  day.state == DayState::complete_failed ? Tone::danger : Tone::plain);
  day_->setRemark(pair(Words::state(day.state), day_remark_));
  // While a day is being ended, new work goes to the next.
  posted_->setCaption(day.date == status.day.date
                          ? tr("Posted today")
                          : tr("Posted for %1").arg(format.day(status.day.date)));
  // From the table below once that has figures, so that the page never shows two totals at once.
  const bool listed = totals_->state() == TableModel::State::ready && totals_->rowCount() > 0;
  posted_->setFigure(format.count(listed ? totals_->all().counts.posted : status.day.posted));
  posted_->setRemark(pair(format.money(listed ? totals_->all().posted : status.day.amount),
                          rate > 0 ? tr("%1 a second").arg(format.rate(rate)) : QString()));
  waiting_->setFigure(format.count(waiting),
                      std::ranges::any_of(status.queues, heldUp) ? Tone::warning : Tone::plain);
  waiting_->setRemark(waiting == 0 ? tr("Every queue is empty")
                                   : pair(format.money(status.amounts.waiting),
                                          tr("oldest %1").arg(Format::age(status.now - oldest))));
  stuck_->setFigure(format.count(stuck), stuck > 0 ? Tone::danger : Tone::plain);
  stuck_->setRemark(stuck == 0 ? tr("Nothing needs a person")
                               : tr("%1 not posted").arg(format.money(status.amounts.stuck)));
}

OverviewPage& addOverview(Shell& shell, MonitorControls& monitors) {
  auto* page = new OverviewPage(shell, monitors);
  shell.addPage(page);
  return *page;
}

}  // namespace daybook::console
