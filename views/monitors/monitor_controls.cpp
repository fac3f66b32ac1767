#include "views/monitors/monitor_controls.h"

#include <QSpinBox>

#include "engine/values/limits.h"
#include "engine/values/text.h"
#include "models/strings.h"
#include "models/words.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

using protocol::QueueStatus;

bool isRunning(const QueueStatus& queue) {
  return queue.state != MonitorState::stopped && queue.state != MonitorState::stopping &&
         queue.state != MonitorState::failed;
}

bool canInitiate(const QueueStatus& queue) {
  return !isRunning(queue);
}

// Cancelling a failed monitor ends its attempts to restart.
bool canCancel(const QueueStatus& queue) {
  return isRunning(queue) || queue.state == MonitorState::failed;
}

// One that is stopping still waits for its programs.
bool canCancelNow(const QueueStatus& queue) {
  return isRunning(queue) || queue.state == MonitorState::stopping;
}

bool canShutDown(const QueueStatus& queue) {
  return isRunning(queue) && !queue.shutdown_queued;
}

}  // namespace

MonitorControls::MonitorControls(Shell& shell)
    : QObject(&shell),
      shell_(shell),
      table_(new MonitorTable(shell.site(), this)),
      selection_(new QItemSelectionModel(table_, this)) {
  addCommands();
  shell.addSearch([this](const QString& typed, const auto& found) { found(find(typed)); });
}

template <class Operation>
void MonitorControls::order(const std::vector<std::string>& monitors, const QString& failure) {
  for (const std::string& name : monitors) {
    shell_.perform(Operation{name}, failure.arg(toQt(name)), [](const QueueStatus& /*now*/) {});
  }
}

void MonitorControls::addCommands() {
  const auto add = [this](Command command) {
    command.menu = Menu::monitors;
    command.right = protocol::Right::operate;
    return shell_.addCommand(std::move(command));
  };
  const auto initiating = [this](bool all) {
    return [this, all] {
      order<protocol::InitiateMonitor>(names(canInitiate, all), tr("%1 was not initiated"));
    };
  };
  const auto cancelling = [this](bool all) {
    return [this, all] {
      order<protocol::CancelMonitor>(names(canCancel, all), tr("%1 was not cancelled"));
    };
  };
  initiate_ = add({.id = "monitors.initiate",
                   .text = tr("&Initiate Monitor"),
                   .short_text = tr("Initiate"),
                   .icon = Icon::play_fill,
                   .shortcut = tr("Ctrl+I"),
                   .summary = tr("Start working the queue"),
                   .obstacle = obstacle(canInitiate, false, tr("It is running already")),
                   .run = initiating(false)});
  cancel_ = add({.id = "monitors.cancel",
                 .text = tr("&Cancel Monitor"),
                 .short_text = tr("Cancel"),
                 .icon = Icon::stop_fill,
                 .shortcut = tr("Ctrl+L"),
                 .summary = tr("Let running work finish, and take no more"),
                 .obstacle = obstacle(canCancel, false, tr("It is not running")),
                 .run = cancelling(false)});
  cancel_now_ = add({.id = "monitors.cancel_now",
                     .text = tr("Cancel &Now…"),
                     .summary = tr("Stop at once, and end the programs that are running"),
                     .obstacle = obstacle(canCancelNow, false, tr("It is not running")),
                     .run = [this] { askToCancelNow(); }});
  shut_down_ = add(
      {.id = "monitors.shut_down",
       .text = tr("&Shut Down Monitor"),
       .short_text = tr("Shut Down"),
       .summary = tr("Work all that is queued now, then stop"),
       .obstacle = obstacle(canShutDown, false, tr("It is stopped, or shutting down already")),
       .run = [this] {
         order<protocol::ShutDownMonitor>(names(canShutDown, false), tr("%1 was not shut down"));
       }});
  set_workers_ = add({.id = "monitors.workers",
                      .text = tr("Set &Workers…"),
                      .short_text = tr("Workers…"),
                      .summary = tr("Choose how many items it may work at once"),
                      .obstacle =
                          [this] {
                            const std::vector<QueueStatus> queues = selected();
                            if (queues.size() != 1) {
                              return tr("Select one monitor first");
                            }
                            return queues.front().order == Order::ordered
                                       ? tr("An ordered queue has exactly one worker")
                                       : QString();
                          },
                      .run = [this] { askWorkers(shell_, selected().front()); }});
  add({.id = "monitors.initiate_all",
       .group = 1,
       .text = tr("Initiate &All Monitors"),
       .short_text = tr("Initiate All"),
       .shortcut = tr("Ctrl+Shift+I"),
       .summary = tr("Start every monitor that is not running"),
       .obstacle = obstacle(canInitiate, true, tr("Every monitor is running already")),
       .run = initiating(true)});
  add({.id = "monitors.cancel_all",
       .group = 1,
       .text = tr("Cancel A&ll Monitors"),
       .short_text = tr("Cancel All"),
       .shortcut = tr("Ctrl+Shift+L"),
       .summary = tr("Stop all posting; transactions are still accepted, and wait"),
       .obstacle = obstacle(canCancel, true, tr("No monitor is running")),
       .run = cancelling(true)});
}

TableView* MonitorControls::newView(const QString& key) {
  TableView* view = shell_.newTable(*table_, key, tr("Monitors"));
  view->setSelectionModel(selection_);
  view->setEmptyText(Icon::inbox, tr("This site has no queues"));
  view->addActions({initiate_, cancel_, cancel_now_, shut_down_, set_workers_});
  if (trends_ == nullptr) {
    trends_ =
        new LiveQuery(shell_.site(), view, LiveQuery::Repeat::always, std::chrono::seconds(1));
    trends_->followCall(protocol::GetTrends{},
                        [this](protocol::Trends trends) { table_->setTrends(std::move(trends)); });
  } else {
    trends_->addViewer(view);
  }
  return view;
}

std::vector<QueueStatus> MonitorControls::selected() const {
  std::vector<QueueStatus> queues;
  const bool in_sight = trends_ != nullptr && trends_->onScreen();
  for (int row = 0; in_sight && row < table_->rowCount(); ++row) {
    if (selection_->rowIntersectsSelection(row) && !table_->gone(row)) {
      queues.push_back(table_->at(row).queue);
    }
  }
  return queues;
}

void MonitorControls::select(const QString& name) {
  selection_->setCurrentIndex(table_->index(table_->find(name), 0),
                              QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

std::vector<std::string> MonitorControls::names(Test test, bool all) const {
  std::vector<std::string> passed;
  for (const QueueStatus& queue : all ? shell_.site().status().queues : selected()) {
    if (test(queue)) {
      passed.push_back(queue.name);
    }
  }
  return passed;
}

std::function<QString()> MonitorControls::obstacle(Test test, bool all,
                                                   const QString& if_none) const {
  return [this, test, all, if_none] {
    if (!all && selected().empty()) {
      return tr("Select a monitor first");
    }
    return names(test, all).empty() ? if_none : QString();
  };
}

void MonitorControls::askToCancelNow() {
  const std::vector<std::string> monitors = names(canCancelNow, false);
  auto* prompt = new Prompt(
      &shell_, tr("Cancel %1 now?").arg(toQt(joined(monitors))),
      tr("Running programs are ended. Nobody will know whether they did their work, so their items "
         "are stuck as outcome unknown unless the program is idempotent."));
  prompt->cancelButton().setText(tr("Let Them Run"));
  prompt->addChoice(
      tr("Cancel Now"),
      [this, monitors] {
        for (const std::string& name : monitors) {
          shell_.perform(protocol::CancelMonitor{name, "", true},
                         tr("%1 was not cancelled").arg(toQt(name)),
                         [](const QueueStatus& /*now*/) {});
        }
      },
      "danger");
  prompt->open();
}

void MonitorControls::askWorkers(Shell& shell, const QueueStatus& queue) {
  auto* prompt = new Prompt(&shell, tr("Workers of %1").arg(toQt(queue.name)),
                            tr("A monitor works this many items at once, at most."));
  auto* count = new QSpinBox;
  count->setRange(1, limits::workers);
  count->setValue(static_cast<int>(queue.workers));
  prompt->addField(tr("Workers"), count);
  prompt->addChoice(
      tr("Set"),
      [&shell, name = queue.name, count] {
        shell.perform(protocol::SetWorkers{name, count->value()},
                      tr("The workers of %1 were not changed").arg(toQt(name)),
                      [](const QueueStatus& /*now*/) {});
      },
      "primary");
  prompt->open();
}

std::vector<Finding> MonitorControls::find(const QString& typed) {
  std::vector<Finding> found;
  for (const QueueStatus& queue : shell_.site().status().queues) {
    const QString name = toQt(queue.name);
    if (matchesWords(name, typed)) {
      found.push_back(
          {Icon::play_circle, tr("Monitor %1").arg(name), Words::state(queue, shell_.site()),
           tr("%1 waiting").arg(shell_.site().format().count(queue.depth)), [this, name] {
             shell_.go({PageId::monitors, {name}});
           }});
    }
  }
  return found;
}

}  // namespace daybook::console
