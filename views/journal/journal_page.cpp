#include "views/journal/journal_page.h"

#include "models/journal/journal_table.h"
#include "models/site/live_query.h"
#include "models/strings.h"
#include "views/journal/alarm_watch.h"
#include "views/journal/export_prompt.h"
#include "views/widgets/card.h"
#include "views/widgets/controls.h"
#include "views/widgets/pager.h"
#include "views/widgets/tabs.h"

namespace daybook::console {
namespace {

constexpr std::int64_t entries_a_page = 200;

class JournalPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(JournalPage)

 public:
  explicit JournalPage(Shell& shell)
      : Page(PageId::journal, tr("Journal"), Icon::journal_check), shell_(shell) {
    alarms_view_->fitRows(5);
    alarms_view_->setEmptyText(Icon::none, tr("No alarm has been raised"),
                               tr("Whatever needs a person shows here, and in the banner."));
    entries_view_->setEmptyText(Icon::journal_text, tr("Nobody has done anything yet"));
    log_view_->setEmptyText(Icon::journal_text, tr("The log is empty"));
    setFocusProxy(alarms_view_);
    QAction* acknowledge = shell.addCommand(
        {.id = "alarm.acknowledge",
         .menu = Menu::monitors,
         .group = 3,
         .text = tr("Ac&knowledge Alarm"),
         .short_text = tr("Acknowledge"),
         .shortcut = tr("Shift+F4"),
         .summary =
             tr("Say that the worst alarm, or those selected in the Journal, are being seen to"),
         .right = protocol::Right::operate,
         .obstacle =
             [this] {
               if (!chosen().empty()) {
                 return QString();
               }
               return watch_->raised().empty() ? tr("No alarm is waiting to be acknowledged")
                                               : tr("Select a raised alarm first");
             },
         .run =
             [this] {
               for (const std::int64_t id : chosen()) {
                 watch_->acknowledge(id);
               }
             }});
    alarms_view_->addAction(acknowledge);
    addExport("register.export", tr("Export the &Register…"), tr("Export Register…"),
              protocol::Book::register_);
    addExport("journal.export", tr("Export the &Journal…"), tr("Export Journal…"),
              protocol::Book::journal);

    auto* tabs = new Tabs(tr("The journal's lists"));
    tabs->add(tr("Who did what"), entries_view_);
    tabs->add(tr("Live log"), log_view_);
    // In a box, since the tabs and the pager each decide whether it shows.
    tabs->addTool(entries_view_, boxed(across({pager_})));
    setLayout(down({new Card(tr("Alarms"), alarms_view_, {buttonFor(acknowledge)}),
                    {new Card(down({tabs})), 1}}));

    connect(alarms_view_, &TableView::rowOpened, this, [this](int row) {
      const protocol::Alarm& alarm = watch_->table().at(row);
      shell_.go(placeOfCondition(alarm.kind, alarm.subject));
    });
    connect(&shell, &Shell::alarmsChanged, this, [this](Tone worst) {
      const std::int64_t count = std::ssize(watch_->raised());
      sidebarButton().setBadge(count > 0 ? shell_.site().format().count(count) : QString(), worst);
    });
    (new LiveQuery(shell.site(), log_view_, LiveQuery::Repeat::always, std::chrono::seconds(1)))
        ->fill(log_, protocol::ReadLog{});
    connect(entries_query_, &LiveQuery::failed, entries_, &TableModel::fail);
    followEntries();
  }

 private:
  void addExport(const char* id, const QString& text, const QString& short_text,
                 protocol::Book book) {
    addTool(buttonFor(shell_.addCommand({.id = id,
                                         .group = 1,
                                         .submenu = tr("E&xport"),
                                         .text = text,
                                         .short_text = short_text,
                                         .summary = tr("Write a CSV file for an auditor"),
                                         .right = protocol::Right::view,
                                         .run = [this, book] { askToExport(shell_, book); }})));
  }

  // With none selected, the one that the banner tells of.
  std::vector<std::int64_t> chosen() const {
    std::vector<protocol::Alarm> alarms;
    for (const int row : isVisible() ? alarms_view_->selection() : QList<int>()) {
      alarms.push_back(watch_->table().at(row));
    }
    if (const auto raised = watch_->raised(); alarms.empty() && !raised.empty()) {
      alarms.push_back(raised.front());
    }
    std::vector<std::int64_t> ids;
    for (const protocol::Alarm& alarm : alarms) {
      if (alarm.state == protocol::AlarmState::raised && alarm.id != 0) {
        ids.push_back(alarm.id);
      }
    }
    return ids;
  }

  void followEntries() {
    entries_->reload();
    protocol::ListJournal request{.limit = entries_a_page + 1};
    if (const Pager::Cursor start = pager_->start()) {
      request.before = std::stoll(*start);
    }
    entries_query_->followCall(request, [this](std::vector<protocol::JournalEntry> entries) {
      const bool more = std::ssize(entries) > entries_a_page;
      entries.resize(entries.size() - (more ? 1 : 0));
      pager_->setNext(more ? Pager::Cursor(std::to_string(entries.back().id)) : std::nullopt);
      entries_->update(std::move(entries));
    });
  }

  Shell& shell_;
  AlarmWatch* watch_ = new AlarmWatch(shell_);
  JournalTable* entries_ = new JournalTable(shell_.site(), this, JournalTable::Subjects::many);
  LogTable* log_ = new LogTable(shell_.site(), this);
  TableView* alarms_view_ = shell_.newTable(watch_->table(), "alarms", tr("Alarms"));
  TableView* entries_view_ = shell_.newTable(*entries_, "journal", tr("Who did what"));
  TableView* log_view_ = shell_.newTable(*log_, "log", tr("Live log"));
  LiveQuery* entries_query_ = new LiveQuery(shell_.site(), entries_view_);
  Pager* pager_ = new Pager(tr("Newer"), tr("Older"), [this] { followEntries(); });
};

}  // namespace

void addJournal(Shell& shell) {
  shell.addPage(new JournalPage(shell));
}

}  // namespace daybook::console
