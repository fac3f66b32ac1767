#include "views/monitors/monitors_page.h"

#include "models/strings.h"
#include "models/words.h"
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
    for (QAction* command :
         {monitors.initiate(), monitors.cancel(), monitors.shutDown(), monitors.setWorkers()}) {
      addTool(buttonFor(command));
    }
    view_->fitRows(6);
    setFocusProxy(view_);
    detail_ = new Card({}, down({last_change_, {depth_, 1}, {flow_, 1}}, space::tight));
    detail_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* lists = new Card(down({lists_}));
    lists->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(
        down({new Card(down({view_})), {across({{detail_, 1}, {lists, 2}}, space::apart), 1}}));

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
    if (const auto& queues = site_.status().queues;
        view_->selection().isEmpty() && !queues.empty()) {
      const auto worst =
          std::ranges::max_element(queues, {}, [](const protocol::QueueStatus& queue) {
            return std::pair(
                Words::state(queue).tone >= Tone::warning ? Words::state(queue).tone : Tone::plain,
                queue.stuck);
          });
      monitors_.select(toQt(worst->name));
    }
    showSelected();
  }

 private:
  void showStatus() {
    std::int64_t running = 0;
    std::int64_t troubled = 0;
    Tone worst = Tone::warning;
    for (const protocol::QueueStatus& queue : site_.status().queues) {
      const Tone tone = Words::state(queue).tone;
      running +=
          queue.state != MonitorState::stopped && queue.state != MonitorState::failed ? 1 : 0;
      troubled += tone >= Tone::warning || queue.stuck > 0 ? 1 : 0;
      worst = std::max(worst, tone);
    }
    const Format& format = site_.format();
    subtitle().setText(
        tr("%1 of %2 running")
            .arg(format.count(running), format.count(std::ssize(site_.status().queues))));
    sidebarButton().setBadge(troubled > 0 ? format.count(troubled) : QString(), worst);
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
    depth_->plot({{tr("Depth"), Tone::accent, table.depths(shown_)}}, trends.end, trends.step_ms);
    flow_->plot({{tr("In /s"), Tone::muted, table.rates(&protocol::QueueTrend::in, shown_)},
                 {tr("Out /s"), Tone::accent, table.rates(&protocol::QueueTrend::out, shown_)}},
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

Page& addMonitors(Shell& shell, MonitorControls& monitors, StuckCommands& stuck) {
  auto* page = new MonitorsPage(shell, monitors, stuck);
  shell.addPage(page);
  return *page;
}

}  // namespace daybook::console
