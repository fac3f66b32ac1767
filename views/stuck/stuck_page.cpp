#include "views/stuck/stuck_page.h"

#include "models/strings.h"
#include "models/stuck/stuck_tables.h"
#include "views/stuck/stuck_pane.h"
#include "views/widgets/card.h"
#include "views/widgets/controls.h"
#include "views/widgets/placeholder.h"

namespace daybook::console {
namespace {

// The oldest are listed. The search finds any other, and the commands for all reach them too.
constexpr std::int64_t most_items_listed = 200;

class StuckPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(StuckPage)

 public:
  StuckPage(Shell& shell, StuckCommands& commands)
      : Page(PageId::stuck, tr("Stuck"), Icon::exclamation_octagon),
        shell_(shell),
        site_(shell.site()),
        commands_(commands),
        causes_view_(shell.newTable(*causes_, "causes", tr("Causes"))),
        items_view_(shell.newTable(*items_, "stuck", tr("Stuck items"))),
        pane_(new StuckPane(shell, commands)) {
    search_->setObjectName("stuck-search");
    search_->setFixedWidth(250);
    addTool(search_);
    setFocusProxy(causes_view_);
    causes_view_->fitRows(4);
    commands.serve(*items_view_, *items_);
    addCommands();
    list_ = new Card({}, down({{items_view_, 1}, rest_}, space::tight),
                     {try_button_, done_button_, buttonFor(discard_all_), buttonFor(retry_all_)});
    list_->title().setObjectName("stuck-count");
    auto* detail = new Card(down({pane_}));
    setContent(down({new Card(down({causes_view_})), {sideBySide({{list_, 1}, {detail, 1}}), 1}}),
               new Placeholder(Icon::check_circle, tr("Nothing is stuck"),
                               tr("Work that cannot be done comes here, grouped by its cause.")));

    connect(search_, &QLineEdit::textChanged, typing_, qOverload<>(&QTimer::start));
    connect(causes_view_, &TableView::selectionMoved, this, &StuckPage::followCause);
    connect(items_view_, &TableView::selectionMoved, this, &StuckPage::showSelected);
    connect(&site_, &LiveSite::statusChanged, this, &StuckPage::showCounts);
    connect(items_query_, &LiveQuery::failed, items_, &TableModel::fail);
    connect(causes_query_, &LiveQuery::failed, causes_, &TableModel::fail);
    followCauses();
    showCounts();
  }

  // "queue" and its name, or "item", its id and its key.
  void reveal(const QStringList& subject) override {
    const bool item = subject.first() == "item";
    revealed_key_ = item ? subject.at(2) : QString();
    search_->setText(revealed_key_);
    wanted_item_ = item ? subject.at(1) : QString();
    wanted_queue_ = item ? std::nullopt : std::optional(subject.at(1).toStdString());
    searchAnew();
    followCauses();
  }

 private:
  using Chosen = StuckCommands::Chosen;

  void addCommands() {
    const auto add = [this](const char* id, const QString& text, const QString& short_text,
                            const QString& summary, std::function<void(const Chosen&)> act,
                            const std::function<QString()>& further = {}) {
      QAction* action =
          shell_.addCommand({.id = id,
                             .menu = Menu::transactions,
                             .group = 3,
                             .text = text,
                             .short_text = short_text,
                             .summary = summary,
                             .right = protocol::Right::support,
                             .obstacle =
                                 [this, further] {
                                   if (!isVisible() || items_->rowCount() == 0) {
                                     return tr("Select a cause on the Stuck page first");
                                   }
                                   return further ? further() : QString();
                                 },
                             .run = [this, act = std::move(act)] { withAllListed(act); }});
      causes_view_->addAction(action);
      return action;
    };
    try_button_ = buttonFor(add("stuck.try_all", tr("Dr&y Run All of the Cause"), tr("Dry Run All"),
                                tr("Tell how many would post now, and change nothing"),
                                [this](const Chosen& all) { tryAll(all); }));
    retry_all_ = add("stuck.retry_all", tr("Retry &All of the Cause…"), tr("Retry All…"),
                     tr("Queue every one of these items again"),
                     [this](const Chosen& all) { commands_.askToRetry(all); });
    add("stuck.edit_all", tr("Edit All of the Cause…"), {},
        tr("Change a field in every one of these items, and retry them"),
        [this](const Chosen& all) { commands_.askToEditItems(all); });
    done_button_ = buttonFor(add(
        "stuck.done_all", tr("Mark All of the Cause as Done…"), tr("All Done…"),
        tr("Say that every one of these calls did take effect"),
        [this](const Chosen& all) { commands_.askToMarkDone(all); },
        [this] { return unknown() ? QString() : tr("Only an unknown outcome can be marked so"); }));
    discard_all_ = add("stuck.discard_all", tr("Discard All of the Cause…"), tr("Discard All…"),
                       tr("Give up every one of these items, on the record"),
                       [this](const Chosen& all) { commands_.askToDiscard(all); });
  }

  // The ids are fixed here, before anything is confirmed, so what fails later is not among them.
  void withAllListed(const std::function<void(const Chosen&)>& act) {
    site_.call(
        this, asked_.value_or(protocol::SelectStuck()),
        [this, act](const protocol::StuckSelection& selection) {
          if (selection.ids.empty()) {
            shell_.tell(tr("None of them is stuck any more."));
          } else {
            act(commands_.describe(selection.ids, selection.amount, selection.items));
          }
        },
        shell_.complaint(tr("The items could not be listed")));
  }

  void tryAll(const Chosen& all) {
    site_.call(
        this, protocol::TrialOfStuck{all.ids},
        [this, asked = asked_](const protocol::Trial& trial) {
          if (asked == asked_) {
            items_->showTrial(trial);
          }
          shell_.tell(StuckWords::summary(trial, site_.format()) + tr(" Nothing was changed."),
                      trial.would_fail.empty() ? Tone::plain : Tone::warning);
        },
        shell_.complaint(tr("The items were not tried")));
  }

  const protocol::Cause* selectedCause() const {
    const QList<int> rows = causes_view_->selection();
    return rows.isEmpty() ? nullptr : &causes_->at(rows.first());
  }

  bool unknown() const {
    return selectedCause() != nullptr && selectedCause()->class_ == StuckClass::outcome_unknown;
  }

  std::optional<std::string> searched() const {
    const QString text = search_->text().trimmed();
    return text.isEmpty() ? std::nullopt : std::optional(text.toStdString());
  }

  void followCauses() {
    causes_query_->followCall(protocol::ListCauses{}, [this](std::vector<protocol::Cause> causes) {
      causes_->update(std::move(causes));
      pickCause();
      followItems();
    });
  }

  // The lower half is never blank without need.
  void pickCause() {
    if (const auto queue = std::exchange(wanted_queue_, std::nullopt)) {
      const auto& rows = causes_->rows();
      if (const auto found = std::ranges::find(rows, *queue, &protocol::Cause::queue);
          found != rows.end()) {
        causes_view_->selectOnly(static_cast<int>(found - rows.begin()));
      }
    }
    if (selectedCause() == nullptr && !searched() && causes_->rowCount() > 0) {
      causes_view_->selectOnly(0);
    }
  }

  // A search looks in every cause, until one is picked.
  void searchAnew() {
    typing_->stop();
    causes_view_->clearSelection();
    if (!wanted_queue_) {
      pickCause();
    }
    asked_.reset();
    followItems();
  }

  // A search that the user did not type would hide the items of the cause that they pick.
  void followCause() {
    if (selectedCause() != nullptr && !revealed_key_.isEmpty() &&
        search_->text() == std::exchange(revealed_key_, {})) {
      search_->clear();
      typing_->stop();
    }
    followItems();
  }

  void followItems() {
    const protocol::Cause* cause = selectedCause();
    const protocol::SelectStuck request{
        cause != nullptr ? std::optional(cause->cause) : std::nullopt, searched(),
        most_items_listed};
    if (std::exchange(asked_, request) != request) {
      items_->reload();
      items_->showTrial({});
      items_view_->setEmptyText(
          request.search ? Icon::search : Icon::check_circle,
          request.search ? tr("No stuck item matches") : tr("Nothing needs a person"),
          request.search ? tr("Clear the search to see the others.") : QString());
      if (request.search) {
        items_query_->followCall(request, [this](protocol::StuckSelection found) {
          matches_ = std::ssize(found.ids);
          showItems(std::move(found.items));
        });
      } else if (request.cause) {
        items_query_->followCall(
            protocol::ListStuck{.cause = request.cause, .limit = most_items_listed},
            [this](auto items) { showItems(std::move(items)); });
      } else {
        items_query_->stop();
        items_->update({});
      }
    }
    showCounts();
  }

  void showItems(std::vector<protocol::ItemInfo> items) {
    const bool first = items_->state() == TableModel::State::loading;
    items_->update(std::move(items));
    if (first && items_->rowCount() > 0) {
      items_view_->selectOnly(std::max(0, items_->find(std::exchange(wanted_item_, {}))));
    }
    showSelected();
    showCounts();
    shell_.refreshCommands();
  }

  void showSelected() {
    std::vector<protocol::ItemInfo> selected;
    for (const int row : items_view_->selection()) {
      if (!items_->gone(row)) {
        selected.push_back(items_->at(row));
      }
    }
    pane_->showItems(selected);
  }

  void showCounts() {
    const Format& format = site_.format();
    std::int64_t stuck = 0;
    for (const protocol::QueueStatus& queue : site_.status().queues) {
      stuck += queue.stuck;
    }
    // Any of the three answers may come first.
    setVacant(stuck == 0 && causes_->rowCount() == 0 && items_->rowCount() == 0);
    sidebarButton().setBadge(stuck > 0 ? format.count(stuck) : QString(), Tone::danger);
    subtitle().setText(stuck == 0 || causes_->rowCount() == 0
                           ? QString()
                           : tr("%1, %2").arg(format.counted(stuck, tr("%1 item"), tr("%1 items")),
                                              format.counted(causes_->rowCount(), tr("%1 cause"),
                                                             tr("%1 causes"))));
    const protocol::Cause* cause = selectedCause();
    const bool searching = asked_ && asked_->search;
    std::int64_t count = cause != nullptr ? cause->count : 0;
    count = searching ? matches_ : count;
    if (searching) {
      list_->title().setText(format.counted(count, tr("%1 match"), tr("%1 matches")));
    } else {
      list_->title().setText(cause != nullptr ? tr("%1 with this cause").arg(format.count(count))
                                              : tr("Items"));
    }
    rest_->setText(tr("These are the oldest %1. The search finds the rest.")
                       .arg(format.count(most_items_listed)));
    rest_->setVisible(count > most_items_listed);
    try_button_->setVisible(!unknown());
    done_button_->setVisible(unknown());
  }

  Shell& shell_;
  LiveSite& site_;
  StuckCommands& commands_;
  CauseTable* causes_ = new CauseTable(site_, this);
  StuckTable* items_ = new StuckTable(site_, this);
  TableView* causes_view_;
  TableView* items_view_;
  StuckPane* pane_;
  LiveQuery* causes_query_ = new LiveQuery(site_, this);
  LiveQuery* items_query_ = new LiveQuery(site_, this);
  QLineEdit* search_ = searchField(tr("Key, type, error or any value"));
  Label* rest_ = new Label({}, TextStyle::caption, Tone::muted);
  QTimer* typing_ = afterTyping(this, [this] { searchAnew(); });
  Card* list_ = nullptr;
  QPushButton* try_button_ = nullptr;
  QPushButton* done_button_ = nullptr;
  QAction* retry_all_ = nullptr;
  QAction* discard_all_ = nullptr;
  // What the items are the answer to.
  std::optional<protocol::SelectStuck> asked_;
  std::int64_t matches_ = 0;
  std::optional<std::string> wanted_queue_;
  QString wanted_item_;
  QString revealed_key_;
};

}  // namespace

void addStuck(Shell& shell, StuckCommands& commands) {
  shell.addPage(new StuckPage(shell, commands));
}

}  // namespace daybook::console
