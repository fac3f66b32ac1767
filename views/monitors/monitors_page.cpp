#include "views/monitors/monitors_page.h"

#include "models/strings.h"
#include "models/words.h"
#include "views/monitors/broker_card.h"
#include "views/monitors/queue_lists.h"
#include "views/widgets/chart.h"
#include "views/widgets/controls.h"

namespace daybook::console {
namespace {

class MonitorsPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(MonitorsPage)

 public:
  MonitorsPage(Shell& shell, MonitorControls& monitors, StuckCommands& stuck)
      : Page(PageId::monitors, tr("Monitors"), Icon::play_circle),
        site_(shell.site()),
        monitors_(monitors),
        view_(monitors.newView("monitors")),
        depth_(new Chart(tr("Depth"), site_.format())),
        flow_(new Chart(tr("Items a second"), site_.format())),
        lists_(new QueueLists(shell, stuck)) {
    addTool(iconButtonFor(monitors.initiate()));
    addTool(iconButtonFor(monitors.cancel()));
    addTool(buttonFor(monitors.shutDown()));
    addTool(buttonFor(monitors.setWorkers()));
    view_->fitRows(12);
    setFocusProxy(view_);
    detail_ = new Card({}, down({last_change_, {depth_, 1}, {flow_, 1}}, space::tight));
    detail_->setMinimumHeight(284);
    auto* lists = new Card(down({lists_}));
    setLayout(down({new Card(down({view_})),
                    newBrokerCard(shell),
                    {sideBySide({{detail_, 1}, {lists, 2}}), 1}}));

    connect(view_, &TableView::selectionMoved, this, &MonitorsPage::showSelected);
    connect(&site_, &LiveSite::statusChanged, this, &MonitorsPage::showStatus);
    connect(&monitors.table(), &MonitorTable::trendsChanged, this, &MonitorsPage::plot);
    showStatus();
  }

  void reveal(const QStringList& subject) override {
    monitors_.select(subject.first());
    showSelected();
    lists_->turnToTrouble();
  }

 protected:
  // The lower half is never blank without need.
  void showEvent(QShowEvent* /*event*/) override {
    if (view_->selection().isEmpty() && monitors_.table().rowCount() > 0) {
      view_->selectOnly(0);
    }
    showSelected();
  }

 private:
  void showStatus() {
    std::int64_t troubled = 0;
    Tone worst = Tone::warning;
    for (const protocol::QueueStatus& queue : site_.status().queues) {
      const Tone tone = Words::state(queue, site_).tone;
      troubled += tone >= Tone::warning || queue.stuck > 0 ? 1 : 0;
      worst = std::max(worst, tone);
    }
    subtitle().setText(Words::running(site_));
    sidebarButton().setBadge(troubled > 0 ? site_.format().count(troubled) : QString(), worst);
    showSelected();
  }

  void showSelected() {
    const std::vector<protocol::QueueStatus> queues = monitors_.selected();
    const protocol::QueueStatus* queue = queues.size() == 1 ? &queues.front() : nullptr;
    lists_->showQueue(queue);
    detail_->title().setText(queue != nullptr ? toQt(queue->name) : tr("All monitors"));
    last_change_->setText(queue != nullptr
                              ? Words::lastChange(*queue, site_.format(), site_.status().now)
                              : tr("Select one to see its own figures"));
    const auto name = queue != nullptr ? std::optional(queue->name) : std::nullopt;
    if (std::exchange(shown_, name) != name) {
      plot();
    }
  }

  void plot() {
    const MonitorTable& table = monitors_.table();
    const protocol::Trends& trends = table.trends();
    const MonitorTable::Choice queues = MonitorTable::only(shown_);
    depth_->plot({{tr("Depth"), Tone::accent, table.depths(queues)}}, trends.end, trends.step_ms);
    flow_->plot({{tr("In /s"), Tone::muted, table.rates(&protocol::QueueTrend::in, queues)},
                 {tr("Out /s"), Tone::accent, table.rates(&protocol::QueueTrend::out, queues)}},
                trends.end, trends.step_ms);
  }

  const LiveSite& site_;
  MonitorControls& monitors_;
  TableView* view_;
  Label* last_change_ = new Label({}, TextStyle::body, Tone::muted);
  Chart* depth_;
  Chart* flow_;
  QueueLists* lists_;
  Card* detail_ = nullptr;
  std::optional<std::string> shown_;
};

}  // namespace

void addMonitors(Shell& shell, MonitorControls& monitors, StuckCommands& stuck) {
  shell.addPage(new MonitorsPage(shell, monitors, stuck));
}

}  // namespace daybook::console
