#include "views/days/day_page.h"

#include <QShowEvent>

#include "engine/client/day_ending.h"
#include "models/branches/link_tables.h"
#include "models/site/live_query.h"
#include "models/strings.h"
#include "views/days/day_controls.h"
#include "views/days/report_prompt.h"
#include "views/days/step_bar.h"
#include "views/days/target_card.h"
#include "views/widgets/banner.h"
#include "views/widgets/controls.h"
#include "views/widgets/tabs.h"

namespace daybook::console {
namespace {

struct DayAndTotals {
  protocol::DayInfo day;
  std::vector<protocol::DayTotals> totals;
  std::vector<protocol::BranchDay> branches;
};

class DayPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(DayPage)

 public:
  DayPage(Shell& shell, DayControls& controls)
      : Page(PageId::business_day, tr("Business day"), Icon::calendar_check),
        shell_(shell),
        controls_(controls),
        stoppers_(new StopperTable(this)),
        queries_(new QueryTable(shell.site(), this)),
        targets_(new TargetCard(shell)),
        totals_(new ControlTotalsTable(shell.site(), this)),
        days_(new DayTable(shell.site(), this)),
        days_view_(shell.newTable(*days_, "days", tr("Days"))),
        query_(new LiveQuery(shell.site(), this, LiveQuery::Repeat::always,
                             std::chrono::milliseconds(200))) {
    addTools();
    outlook_ = boxed(sideBySide({{makeStoppers(), 2}, {makeQueries(), 1}}));
    outlook_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    setLayout(down({steps_,
                    failure_,
                    outlook_,
                    targets_,
                    {sideBySide({{makeTotals(), 2}, {makeDays(), 1}}), 1}}));
    targets_->hide();
    setFocusProxy(days_view_);

    connect(query_, &LiveQuery::failed, totals_, &TableModel::fail);
    connect(query_, &LiveQuery::failed, stoppers_, &TableModel::fail);
    connect(&controls, &DayControls::changed, this, &DayPage::showBadge);
    follow(std::nullopt);
  }

  void reveal(const QStringList& subject) override {
    follow(Date::tryParse(subject.first().toStdString()));
  }

 protected:
  // Someone who comes back wants the day in hand, and not the one that they last looked up.
  void showEvent(QShowEvent* event) override {
    if (!event->spontaneous()) {
      follow(std::nullopt);
    }
  }

 private:
  void addTools() {
    QAction* report = shell_.addCommand(
        {.id = "day.report",
         .menu = Menu::business_day,
         .group = 2,
         .text = tr("Day &Report…"),
         .short_text = tr("Report…"),
         .shortcut = QKeySequence::Print,
         .summary = tr("Print the day's totals, exceptions and seal, or save them as PDF or CSV"),
         .right = protocol::Right::view,
         .run = [this] {
           openDayReport(shell_, isVisible() && shown_ ? *shown_ : shell_.site().dayInHand().date);
         }});
    days_view_->addAction(report);
    // These two take turns.
    addTool(check_);
    addTool(stop_waiting_);
    stop_waiting_->hide();
    addTool(buttonFor(report));
    addTool(end_);
  }

  Card* makeStoppers() {
    TableView* view = shell_.newTable(*stoppers_, "day-stoppers", tr("What would stop the close"));
    view->makePlainList();
    view->fitRows(5);
    view->setEmptyText(Icon::check_circle, tr("Nothing would stop the close"));
    const auto open = [this](int row) {
      if (const StopperRow& stopper = stoppers_->at(row); !stopper.link.isEmpty()) {
        shell_.go(DayWords::fixOf(stopper.failure));
      }
    };
    connect(view, &TableView::rowOpened, this, open);
    connect(view, &TableView::clicked, this, [open](const QModelIndex& index) {
      if (index.column() == StopperTable::link_column) {
        open(index.row());
      }
    });
    force_ = buttonFor(controls_.force(), "link");

    return new Card(tr("What would stop the close"), down({view, spring}, 0), {force_});
  }

  Card* makeQueries() {
    TableView* view = shell_.newTable(*queries_, "day-queries", tr("Targets"));
    view->fitRows(4);
    view->setEmptyText(Icon::inbox, tr("This site has no targets"));
    queries_card_ = new Card(tr("Targets"), down({view, spring}, 0));
    return queries_card_;
  }

  Card* makeTotals() {
    TableView* view = shell_.newTable(*totals_, "day-totals", tr("Control totals"));
    view->setEmptyText(Icon::receipt, tr("This day has no transactions"));
    books_->add(tr("Control totals"), view);
    books_->add(tr("Branches"), branches_view_);
    books_->setOffered(branches_view_, false);
    seal_->setMaximumWidth(200);
    books_->addTool(view, seal_);
    return new Card(down({books_}));
  }

  Card* makeDays() {
    auto* query = new LiveQuery(shell_.site(), days_view_);
    connect(query, &LiveQuery::failed, days_, &TableModel::fail);
    query->followCall(protocol::ListDays{.limit = 400},
                      [this](std::vector<protocol::DaySummary> days) {
                        days_->show(std::move(days));
                        markShownDay();
                      });
    connect(days_view_, &TableView::selectionMoved, this, [this] {
      const QList<int> rows = days_view_->selection();
      if (rows.size() == 1 && days_->at(rows.first()).date != marked_) {
        marked_ = days_->at(rows.first()).date;
        follow(marked_);
      }
    });
    return new Card(tr("Days"), days_view_);
  }

  // With no date, the next day to end. Once it shows, the page stays on it through its close.
  void follow(std::optional<Date> date) {
    shown_ = date;
    query_->follow(
        [date](Client& client) {
          protocol::DayInfo day = client.call(protocol::ShowDay{date, true});
          auto totals = client.call(protocol::ListTotals{day.date, 10'000});
          auto branches = client.call(protocol::ListBranchDays{day.date});
          return DayAndTotals{std::move(day), std::move(totals), std::move(branches)};
        },
        [this](DayAndTotals answer) {
          showDay(answer.day);
          totals_->show(std::move(answer.totals));
          showBranches(std::move(answer.branches));
          if (!shown_) {
            QTimer::singleShot(0, this, [this, next = answer.day.date] {
              follow(shown_.value_or(next));
              markShownDay();
            });
          }
        });
    markShownDay();
  }

  void markShownDay() {
    if (const int row = shown_ ? days_->find(toQt(shown_->text())) : -1;
        row >= 0 && marked_ != shown_) {
      marked_ = shown_;
      days_view_->selectOnly(row);
    }
  }

  void showDay(const protocol::DayInfo& day) {
    const Format& format = shell_.site().format();
    title().setText(format.longDay(day.date));
    subtitle().setCell(DayWords::state(day));
    const bool is_next = controls_.next() && controls_.next()->date == day.date;
    steps_->showSteps(DayWords::steps(day, format, is_next && controls_.isBusy()));
    showFailure(DayWords::failure(day));
    // Beside the date of a day that is over, these would seem to act on it.
    const bool over = day.state == DayState::complete;
    const bool waits = controls_.stopWaiting()->isEnabled();
    check_->setVisible(!over && !waits);
    stop_waiting_->setVisible(!over && waits);
    end_->setVisible(!over);

    std::vector<protocol::CheckFailure> failures = day.failures;
    const protocol::CheckResult* check = controls_.checkOf(day.date);
    if (check != nullptr && !isEnding(day.state) && day.state != DayState::complete) {
      std::ranges::copy_if(check->failures, std::back_inserter(failures),
                           &protocol::CheckFailure::is_target);
    }
    stoppers_->show(failures, [this](PageId page) { return shell_.hasPage(page); });
    queries_->show(day, check);
    force_->setVisible(!failures.empty() && is_next);
    queries_card_->setVisible(day.run == 0);
    outlook_->setVisible(day.run == 0 || !failures.empty());
    targets_->showDay(day);
    days_->refresh(day);
    seal_->setText(day.seal ? tr("Sealed: %1").arg(toQt(*day.seal)) : QString());
  }

  void showBranches(std::vector<protocol::BranchDay> branches) {
    books_->setOffered(branches_view_, !branches.empty());
    const QString agreement = LinkTables::agreementOfAll(branches, shell_.site().format());
    books_->setTitle(branches_view_,
                     agreement.isEmpty() ? tr("Branches") : tr("Branches · %1").arg(agreement));
    branches_->update(std::move(branches));
  }

  // A screen reader hears each saying, so it is said once.
  void showFailure(const QString& text) {
    if (text.isEmpty()) {
      failure_->hide();
    } else if (text != failure_->text()) {
      failure_->say(text, Tone::danger);
    }
  }

  void showBadge() {
    const protocol::DayInfo& day = *controls_.next();
    const bool failed = day.state == DayState::complete_failed;
    const bool overdue = day.state == DayState::open && day.date <= day.last_due;
    sidebarButton().setBadge(failed || overdue ? "!" : QString(),
                             failed ? Tone::danger : Tone::warning);
  }

  Shell& shell_;
  DayControls& controls_;
  QWidget* check_ = buttonFor(controls_.check());
  QWidget* stop_waiting_ = buttonFor(controls_.stopWaiting());
  QWidget* end_ = buttonFor(controls_.end(), "primary");
  StepBar* steps_ = new StepBar;
  Notice* failure_ = new Notice;
  StopperTable* stoppers_;
  QueryTable* queries_;
  TargetCard* targets_;
  ControlTotalsTable* totals_;
  DayTable* days_;
  TableView* days_view_;
  LiveQuery* query_;
  QWidget* outlook_ = nullptr;
  QWidget* force_ = nullptr;
  Card* queries_card_ = nullptr;
  Tabs* books_ = new Tabs(tr("The day's totals"));
  Label* seal_ = new Label({}, TextStyle::body, Tone::muted);
  KeyedTable<protocol::BranchDay>* branches_ = LinkTables::days(shell_.site(), this);
  TableView* branches_view_ = shell_.newTable(*branches_, "day-branches", tr("Branches' totals"));
  std::optional<Date> shown_;
  // The day that is selected in the list, which follows `shown_` once it has that row.
  std::optional<Date> marked_;
};

}  // namespace

void addBusinessDay(Shell& shell, OverviewPage& overview) {
  auto* controls = new DayControls(shell);
  shell.addPage(new DayPage(shell, *controls));
  QObject::connect(controls, &DayControls::changed, &overview, [&shell, &overview, controls] {
    overview.setDayRemark(DayWords::outlook(*controls->next(), shell.site().format()));
  });
}

}  // namespace daybook::console
