#include "views/dispatch/dispatch_page.h"

#include "models/dispatch/dispatch_tables.h"
#include "models/site/live_query.h"
#include "models/strings.h"
#include "views/dispatch/test_event_prompt.h"
#include "views/monitors/monitor_controls.h"
#include "views/widgets/card.h"
#include "views/widgets/controls.h"
#include "views/widgets/tabs.h"

namespace daybook::console {
namespace {

class DispatchPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(DispatchPage)

 public:
  explicit DispatchPage(Shell& shell)
      : Page(PageId::dispatch, tr("Dispatch"), Icon::broadcast),
        shell_(shell),
        queues_(new DispatchQueueTable(shell.site(), this)),
        events_(new EventTable(shell.site(), this)),
        queue_view_(shell.newTable(*queues_, "dispatch-queues", tr("Dispatch queues"))),
        event_view_(shell.newTable(*events_, "dispatch-events", tr("Events"))) {
    queue_view_->fitRows(6);
    event_view_->setEmptyText(Icon::broadcast, tr("This site defines no events"),
                              tr("An [event.NAME] section in site.toml adds one."));
    setFocusProxy(queue_view_);
    addCommands();
    tabs_->add(tr("Events"), event_view_);
    tabs_->add(tr("Recent deliveries"), deliveries_);
    setLayout(down({new Card(tr("Dispatch queues"), queue_view_,
                             {buttonFor(show_monitor_), buttonFor(set_workers_)}),
                    {new Card(down({tabs_})), 1}}));

    auto* query = new LiveQuery(shell.site(), queue_view_);
    connect(query, &LiveQuery::failed, queues_, &TableModel::fail);
    connect(query, &LiveQuery::failed, events_, &TableModel::fail);
    query->followCall(protocol::ListEvents{}, [this](protocol::DispatchInfo dispatch) {
      dispatch_ = std::move(dispatch);
      events_->update(dispatch_->events);
      showQueues();
    });
    connect(&shell.site(), &LiveSite::statusChanged, this, &DispatchPage::showQueues);

    connect(queue_view_, &TableView::rowOpened, show_monitor_, &QAction::trigger);
    connect(event_view_, &TableView::rowOpened, send_test_, &QAction::trigger);
  }

 private:
  TableView* makeDeliveries() {
    auto* table = new DeliveryTable(shell_.site(), this);
    TableView* view = shell_.newTable(*table, "dispatch-deliveries", tr("Recent deliveries"));
    view->setEmptyText(Icon::broadcast, tr("Nothing has been delivered"),
                       tr("Events tell other systems of signals, changed records and new files."));
    (new LiveQuery(shell_.site(), view))->fill(table, protocol::ListDeliveries{});
    return view;
  }

  void addCommands() {
    send_test_ = shell_.addCommand({.id = "dispatch.test",
                                    .menu = Menu::dispatch,
                                    .text = tr("Send &Test Event…"),
                                    .summary = tr("Raise an event by hand, to try its adapters"),
                                    .right = protocol::SendTestEvent::route.right,
                                    .run = [this] { beginTest(); }});
    show_monitor_ =
        shell_.addCommand({.id = "dispatch.monitor",
                           .menu = Menu::dispatch,
                           .group = 1,
                           .text = tr("Show Dispatch Queue's &Monitor"),
                           .short_text = tr("Show Monitor"),
                           .summary = tr("Start or stop it, and see what waits and what is stuck"),
                           .obstacle = [this] { return obstacle(false); },
                           .run =
                               [this] {
                                 shell_.go({PageId::monitors, {toQt(selected()->queue.name)}});
                               }});
    set_workers_ = shell_.addCommand(
        {.id = "dispatch.workers",
         .menu = Menu::dispatch,
         .group = 1,
         .text = tr("Set Dispatch &Workers…"),
         .short_text = tr("Workers…"),
         .summary = tr("Choose how many deliveries may run at once"),
         .right = protocol::Right::operate,
         .obstacle = [this] { return obstacle(true); },
         .run = [this] { MonitorControls::askWorkers(shell_, *selected()->monitor); }});
    addTool(buttonFor(send_test_));
    queue_view_->addActions({show_monitor_, set_workers_});
    event_view_->addAction(send_test_);
  }

  const DispatchQueueRow* selected() const { return soleRow(*queue_view_, *queues_); }

  QString obstacle(bool needs_unordered) const {
    const DispatchQueueRow* row = selected();
    if (row == nullptr) {
      return tr("Select one dispatch queue first");
    }
    if (!row->monitor) {
      return tr("A remote queue is worked at the other site");
    }
    return needs_unordered && row->monitor->order == Order::ordered
               ? tr("An ordered queue has exactly one worker")
               : QString();
  }

  void showQueues() {
    if (!dispatch_ || !isVisible()) {
      return;
    }
    queues_->show(*dispatch_);
    const Format& format = shell_.site().format();
    subtitle().setText(tr("%1 · %2").arg(
        format.counted(std::ssize(dispatch_->events), tr("%1 event"), tr("%1 events")),
        format.counted(std::ssize(dispatch_->queues), tr("%1 queue"), tr("%1 queues"))));
  }

  // The menu works from any page, where the list on this one may be old.
  void beginTest() {
    shell_.perform(protocol::ListEvents{}, tr("The events could not be listed"),
                   [this](const protocol::DispatchInfo& dispatch) {
                     if (dispatch.events.empty()) {
                       shell_.tell(tr("This site defines no events"));
                       return;
                     }
                     const protocol::EventInfo* event = soleRow(*event_view_, *events_);
                     askForTestEvent(shell_, dispatch.events,
                                     event != nullptr ? toQt(event->name) : QString(), [this] {
                                       shell_.go({PageId::dispatch});
                                       tabs_->turnTo(deliveries_);
                                     });
                   });
  }

  Shell& shell_;
  DispatchQueueTable* queues_;
  EventTable* events_;
  TableView* queue_view_;
  TableView* event_view_;
  TableView* deliveries_ = makeDeliveries();
  Tabs* tabs_ = new Tabs(tr("Events and their deliveries"));
  std::optional<protocol::DispatchInfo> dispatch_;
  QAction* send_test_ = nullptr;
  QAction* show_monitor_ = nullptr;
  QAction* set_workers_ = nullptr;
};

}  // namespace

void addDispatch(Shell& shell) {
  shell.addPage(new DispatchPage(shell));
}

}  // namespace daybook::console
