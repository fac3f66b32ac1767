#include "views/monitors/queue_lists.h"

#include "models/strings.h"
#include "views/widgets/controls.h"

namespace daybook::console {
namespace {

// A list shows the oldest items, which are the ones that matter.
constexpr std::int64_t most_stuck_listed = 1000;
constexpr std::int64_t most_waiting_listed = 200;

}  // namespace

template <class Table>
QueueLists::List<Table> QueueLists::addList(const QString& key, const QString& title) {
  auto* table = new Table(shell_.site(), this);
  TableView* view = shell_.newTable(*table, key, title);
  auto* query = new LiveQuery(shell_.site(), view);
  connect(query, &LiveQuery::failed, table, &TableModel::fail);
  add(title, view);
  auto* note = new Label({}, TextStyle::body, Tone::muted);
  addTool(view, note);
  return {table, view, query, note};
}

QueueLists::QueueLists(Shell& shell, StuckCommands& commands)
    : Tabs(tr("The monitor's lists")),
      shell_(shell),
      stuck_(addList<ItemTable>("monitor-stuck", tr("Stuck"))),
      waiting_(addList<ItemTable>("monitor-waiting", tr("Waiting"))),
      history_(addList<JournalTable>("monitor-history", tr("History"))) {
  commands.serve(*stuck_.view, *stuck_.table);
  addTool(stuck_.view, buttonFor(commands.discard()));
  addTool(stuck_.view, buttonFor(commands.retry(), "primary"));
  for (const List<ItemTable>& list : {stuck_, waiting_}) {
    connect(list.view, &TableView::rowOpened, this, [this, table = list.table](int row) {
      if (const protocol::ItemInfo& item = table->at(row); item.kind == "transaction") {
        shell_.go(placeOfTransaction(item.type, item.key, item.origin));
      }
    });
  }
  follow();
}

void QueueLists::showQueue(const protocol::QueueStatus* queue) {
  const bool same = queue != nullptr ? queue_ && queue_->name == queue->name : !queue_;
  queue_ = queue != nullptr ? std::optional(*queue) : std::nullopt;
  if (!same) {
    follow();
    turnToTrouble();
  }
  const auto count = [this](const List<ItemTable>& list, std::int64_t all, std::int64_t most) {
    const Format& format = shell_.site().format();
    const QString title = list.view->accessibleName();
    setTitle(list.view, all > 0 ? tr("%1 · %2").arg(title, format.count(all)) : title);
    list.note->setText(all > most ? tr("The oldest %1").arg(format.count(most)) : QString());
  };
  count(stuck_, queue_ ? queue_->stuck : 0, most_stuck_listed);
  count(waiting_, queue_ ? queue_->depth : 0, most_waiting_listed);
}

void QueueLists::turnToTrouble() {
  if (queue_ && (queue_->stuck > 0 || queue_->depth > 0)) {
    turnTo(queue_->stuck > 0 ? stuck_.view : waiting_.view);
  }
}

void QueueLists::follow() {
  const auto clear = [this](auto& list, Icon icon, const QString& headline, const QString& hint) {
    list.query->stop();
    list.table->reload();
    if (queue_) {
      list.view->setEmptyText(icon, headline, hint);
    } else {
      list.view->setEmptyText(Icon::none, tr("Select one monitor"));
      list.table->update({});
    }
  };
  clear(stuck_, Icon::check_circle, tr("Nothing is stuck"),
        tr("An item that cannot be posted comes here, with the reason."));
  clear(waiting_, Icon::inbox, tr("Nothing is waiting"), tr("All that arrived has been worked."));
  clear(history_, Icon::journal_text, tr("Nobody has acted on this monitor"),
        tr("Each initiate, cancel and shut down is listed here."));
  if (!queue_) {
    return;
  }
  stuck_.query->followCall(protocol::ListStuck{.queue = queue_->name, .limit = most_stuck_listed},
                           [this](std::vector<protocol::ItemInfo> items) {
                             const bool first = stuck_.table->state() == TableModel::State::loading;
                             stuck_.table->update(std::move(items));
                             if (first && stuck_.table->rowCount() > 0) {
                               stuck_.view->selectOnly(0);
                             }
                           });
  waiting_.query->fill(waiting_.table,
                       protocol::ListWaiting{.name = queue_->name, .limit = most_waiting_listed});
  history_.query->fill(history_.table, protocol::ListJournal{.subject = "monitor " + queue_->name});
}

}  // namespace daybook::console
