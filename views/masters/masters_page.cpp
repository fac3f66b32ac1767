#include "views/masters/masters_page.h"

#include "models/masters/record_tables.h"
#include "models/site/live_query.h"
#include "models/strings.h"
#include "views/masters/import_prompt.h"
#include "views/masters/record_prompt.h"
#include "views/widgets/card.h"
#include "views/widgets/controls.h"
#include "views/widgets/pager.h"

namespace daybook::console {
namespace {

constexpr std::int64_t records_a_page = 200;
constexpr std::int64_t events_a_page = 100;

// The engine searches a bounded slice for each call, so a page may take several.
protocol::RecordPage readRecordPage(Client& client, protocol::ListRecords request,
                                    const std::stop_token& stop) {
  protocol::RecordPage page = client.call(request);
  while (page.next && std::ssize(page.records) < records_a_page && !stop.stop_requested()) {
    request.after = page.next;
    request.limit = records_a_page - std::ssize(page.records);
    protocol::RecordPage more = client.call(request);
    if (more.fields != page.fields) {
      break;
    }
    std::ranges::move(more.records, std::back_inserter(page.records));
    page.next = more.next;
  }
  return page;
}

protocol::RecordHistory readHistoryPage(Client& client, protocol::ListRecordHistory request,
                                        const std::stop_token& stop) {
  protocol::RecordHistory page = client.call(request);
  while (page.next && std::ssize(page.events) < events_a_page && !stop.stop_requested()) {
    request.before = page.next;
    request.limit = events_a_page - std::ssize(page.events);
    protocol::RecordHistory more = client.call(request);
    std::ranges::move(more.events, std::back_inserter(page.events));
    page.next = more.next;
  }
  return page;
}

class MastersPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(MastersPage)

 public:
  explicit MastersPage(Shell& shell)
      : Page(PageId::masters, tr("Master files"), Icon::table), shell_(shell), site_(shell.site()) {
    master_->setObjectName("master");
    master_->setMinimumContentsLength(12);
    search_->setObjectName("record-search");
    setFocusProxy(records_view_);
    addCommands();
    auto* list =
        new Card(down({across({master_, {search_, 1}, pager_}), {records_view_, 1}}, space::tight));
    detail_ = new Card(tr("History"), history_view_, {history_pager_});
    setLayout(sideBySide({{list, 6}, {detail_, 5}}));

    connect(search_, &QLineEdit::textChanged, typing_, qOverload<>(&QTimer::start));
    connect(master_, &QComboBox::activated, this, &MastersPage::startOver);
    connect(records_view_, &TableView::selectionMoved, this, &MastersPage::showSelected);
    connect(records_view_, &TableView::rowOpened, alter_, &QAction::trigger);
    connect(history_view_, &TableView::rowOpened, this, [this](int row) {
      if (const auto& event = history_->at(row).event; event.by == protocol::ChangedBy::posting) {
        shell_.go(placeOfTransaction(event.type, event.key, event.origin));
      }
    });
    connect(records_query_, &LiveQuery::failed, records_, &TableModel::fail);
    connect(history_query_, &LiveQuery::failed, history_, &TableModel::fail);
    connect(&site_, &LiveSite::descriptionChanged, this, &MastersPage::offerMasters);
    offerMasters();
    followHistory();
  }

 private:
  void addCommands() {
    const auto add = [this](Command command, bool needs_record) {
      command.menu = Menu::site;
      command.group = 1;
      command.submenu = tr("&Master Files");
      command.right = protocol::Right::support;
      command.obstacle = [this, needs_record] {
        if (!isVisible() || records_->state() != TableModel::State::ready || master().empty()) {
          return tr("Choose a file on the Master files page first");
        }
        return needs_record && selected() == nullptr ? tr("Select one record first") : QString();
      };
      QAction* action = shell_.addCommand(std::move(command));
      records_view_->addAction(action);
      addTool(buttonFor(action));
      return action;
    };
    add({.id = "record.add",
         .text = tr("&Add Record…"),
         .short_text = tr("Add…"),
         .icon = Icon::plus_lg,
         .summary = tr("Add a record to this master file"),
         .run =
             [this] {
               askToPutRecord(shell_, {master(), records_->fields()});
             }},
        false);
    alter_ = add({.id = "record.alter",
                  .text = tr("A&lter Record…"),
                  .short_text = tr("Alter…"),
                  .summary = tr("Change fields of the selected record"),
                  .run = [this] { withSelected(askToPutRecord); }},
                 true);
    add({.id = "record.delete",
         .text = tr("Delete &Record…"),
         .short_text = tr("Delete…"),
         .summary = tr("Delete the selected record"),
         .run = [this] { withSelected(askToDeleteRecord); }},
        true);
    add({.id = "record.import",
         .text = tr("&Import Records…"),
         .short_text = tr("Import…"),
         .icon = Icon::file_earmark_arrow_up,
         .summary = tr("Add or alter records from a CSV file"),
         .run = [this] { askToImportRecords(shell_, master()); }},
        false);
  }

  std::string master() const { return master_->currentText().toStdString(); }

  const protocol::Record* selected() const { return soleRow(*records_view_, *records_); }

  QString nameOf(const protocol::Record& record) const {
    return master_->currentText() + ' ' + records_->nameOf(record);
  }

  void withSelected(void (*ask)(Shell&, const RecordInHand&)) {
    if (const protocol::Record* record = selected()) {
      ask(shell_, {master(), records_->fields(), *record, nameOf(*record)});
    }
  }

  void offerMasters() {
    const QString chosen = master_->currentText();
    master_->clear();
    for (const protocol::MasterInfo& info : site_.info().masters) {
      master_->addItem(toQt(info.name));
    }
    master_->setCurrentIndex(std::max(0, master_->findText(chosen)));
    startOver();
  }

  void startOver() {
    pager_->rewind();
    followRecords();
  }

  void followRecords() {
    std::exchange(records_superseded_, {}).request_stop();
    records_->reload();
    const QString search = search_->text().trimmed();
    if (master().empty()) {
      records_query_->stop();
      records_view_->setEmptyText(Icon::table, tr("This site has no master files"),
                                  tr("They are the tables of its schema."));
      records_->update({});
      return;
    }
    records_view_->setEmptyText(
        search.isEmpty() ? Icon::table : Icon::search,
        search.isEmpty() ? tr("This file has no records") : tr("No record matches"),
        search.isEmpty() ? tr("Add one, or import a CSV file.") : QString());
    records_query_->follow([request = protocol::ListRecords{master(), pager_->start(),
                                                            search.toStdString(), records_a_page},
                            stop = records_superseded_.get_token()](
                               Client& client) { return readRecordPage(client, request, stop); },
                           [this](protocol::RecordPage page) {
                             pager_->setNext(page.next);
                             records_->show(std::move(page));
                             shell_.refreshCommands();
                           });
  }

  void showSelected() {
    shell_.refreshCommands();
    const protocol::Record* record = selected();
    const auto subject =
        record != nullptr
            ? std::optional(protocol::ListRecordHistory{master(), record->key, {}, events_a_page})
            : std::nullopt;
    if (std::exchange(subject_, subject) != subject) {
      detail_->title().setText(record != nullptr ? tr("History of %1").arg(nameOf(*record))
                                                 : tr("History"));
      history_pager_->rewind();
      followHistory();
    }
  }

  void followHistory() {
    std::exchange(history_superseded_, {}).request_stop();
    history_->reload();
    if (!subject_) {
      history_query_->stop();
      history_view_->setEmptyText(Icon::clock, tr("Select a record"),
                                  tr("See every posting and every person that changed it."));
      history_->update({});
      return;
    }
    history_view_->setEmptyText(Icon::clock, tr("Nothing has changed this record"));
    protocol::ListRecordHistory request = *subject_;
    if (const Pager::Cursor start = history_pager_->start()) {
      request.before = LogPosition{std::stoll(*start)};
    }
    history_query_->follow(
        [request, site = site_.description(),
         stop = history_superseded_.get_token()](Client& client) {
          const protocol::RecordHistory page = readHistoryPage(client, request, stop);
          return std::pair(HistoryTable::rowsOf(page.events, site), page.next);
        },
        [this](auto page) {
          history_pager_->setNext(page.second ? Pager::Cursor(std::to_string(number(*page.second)))
                                              : std::nullopt);
          history_->update(std::move(page.first));
        });
  }

  Shell& shell_;
  LiveSite& site_;
  RecordTable* records_ = new RecordTable(site_, this);
  HistoryTable* history_ = new HistoryTable(site_, this);
  // Its columns are the file's fields, so there is no one layout to remember.
  TableView* records_view_ = new TableView(*records_, "records", tr("Records"), nullptr);
  TableView* history_view_ = shell_.newTable(*history_, "record-history", tr("History"));
  LiveQuery* records_query_ = new LiveQuery(site_, this);
  LiveQuery* history_query_ = new LiveQuery(site_, this);
  QComboBox* master_ = choiceField(tr("Master file"));
  QLineEdit* search_ = searchField(tr("Any value"));
  Pager* pager_ = new Pager(tr("Previous"), tr("Next"), [this] { followRecords(); });
  Pager* history_pager_ = new Pager(tr("Newer"), tr("Older"), [this] { followHistory(); });
  Card* detail_ = nullptr;
  QAction* alter_ = nullptr;
  QTimer* typing_ = afterTyping(this, [this] { startOver(); });
  std::optional<protocol::ListRecordHistory> subject_;
  std::stop_source records_superseded_;
  std::stop_source history_superseded_;
};

}  // namespace

void addMasterFiles(Shell& shell) {
  shell.addPage(new MastersPage(shell));
}

}  // namespace daybook::console
