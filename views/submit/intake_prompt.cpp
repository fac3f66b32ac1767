#include "views/submit/intake_prompt.h"

#include "engine/protocol/intakes.h"
#include "models/site/live_query.h"
#include "models/strings.h"
#include "models/tables/keyed_table.h"
#include "views/theme/lettering.h"
#include "views/widgets/message_list.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

using protocol::IntakeStatus;

struct Rejection {
  std::string intake;
  protocol::RejectedFile file;
  bool operator==(const Rejection&) const = default;
};

class IntakePrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(IntakePrompt)

 public:
  explicit IntakePrompt(Shell& shell)
      : Prompt(&shell, tr("Intake folders"),
               tr("A file that is dropped into one of these folders is posted. One that is "
                  "rejected stops the day's close until it is retried or dismissed.")),
        shell_(shell),
        intakes_(intakeTable()),
        rejections_(rejectionTable()),
        list_(new TableView(*rejections_, "rejected-files", tr("Rejected files"), nullptr)) {
    setFixedWidth(820);
    auto* folders = new TableView(*intakes_, "intakes", tr("Intakes"), nullptr);
    folders->fitRows(4);
    folders->setEmptyText(Icon::none, tr("Add an [intake.NAME] on the Definitions page."));
    list_->fitRows(5);

    list_->setEmptyText(Icon::check_circle, tr("No file is rejected"));
    reasons_->setFixedHeight(150);
    body().addLayout(down({folders, list_, reasons_}));
    cancelButton().setText(tr("Close"));
    dismiss_ = addAttempt(tr("Dismiss…"), [this] { askToDismiss(); });
    retry_ = addAttempt(tr("Retry"), [this] {
      const Rejection rejection = *chosen();
      act(protocol::RetryFile{rejection.intake, rejection.file.name});
    });
    connect(list_, &TableView::selectionMoved, this, &IntakePrompt::showChosen);
    showChosen();

    auto* query = new LiveQuery(shell.site(), this, LiveQuery::Repeat::always);
    connect(query, &LiveQuery::failed, intakes_, &TableModel::fail);
    connect(query, &LiveQuery::failed, rejections_, &TableModel::fail);
    query->followCall(protocol::ListIntakes{},
                      [this](std::vector<IntakeStatus> all) { take(std::move(all)); });
  }

 private:
  KeyedTable<IntakeStatus>* intakeTable() {
    const Format format = shell_.site().format();
    return new KeyedTable<IntakeStatus>(
        [](const IntakeStatus& row) { return toQt(row.name); },
        {{tr("Intake"), ColumnKind::label, [](const auto& row) { return Cell{toQt(row.name)}; }},
         {tr("Folder"), ColumnKind::prose,
          [](const auto& row) {
            return row.fault ? Cell{toQt(*row.fault), Tone::danger, alarmIcon(Tone::danger)}
                             : Cell{toQt(row.folder), Tone::muted};
          }},
         {tr("Unread"), ColumnKind::number,
          [format](const auto& row) { return countCell(format, row.unread); }},
         {tr("Rejected"), ColumnKind::number,
          [format](const auto& row) { return countCell(format, row.rejected, Tone::warning); }}},
        this);
  }

  KeyedTable<Rejection>* rejectionTable() {
    const LiveSite& site = shell_.site();
    return new KeyedTable<Rejection>(
        [](const Rejection& row) { return toQt(row.intake + '/' + row.file.name); },
        {{tr("Rejected file"), ColumnKind::prose,
          [](const auto& row) {
            return Cell{toQt(row.file.name), Tone::warning, alarmIcon(Tone::warning)};
          }},
         {tr("Intake"), ColumnKind::label, [](const auto& row) { return Cell{toQt(row.intake)}; }},
         {tr("Written"), ColumnKind::digits,
          [&site](const auto& row) {
            return momentCell(site.format(), row.file.written_at, site.status().now);
          }}},
        this);
  }

  void take(std::vector<IntakeStatus> all) {
    std::vector<Rejection> rejections;
    for (const IntakeStatus& intake : all) {
      for (const protocol::RejectedFile& file : intake.rejected_files) {
        rejections.push_back({intake.name, file});
      }
    }
    const bool was_empty = rejections_->rowCount() == 0;
    intakes_->update(std::move(all));
    rejections_->update(std::move(rejections));
    if (was_empty && rejections_->rowCount() > 0) {
      list_->selectOnly(0);
    }
    showChosen();
  }

  const Rejection* chosen() const { return soleRow(*list_, *rejections_); }

  void showChosen() {
    const Rejection* rejection = chosen();
    reasons_->setMessages(rejection != nullptr ? toQt(rejection->file.reasons) : QString());
    reasons_->setVisible(rejection != nullptr);
    const QString obstacle = rejection == nullptr
                                 ? tr("Select a rejected file first")
                                 : shell_.site().obstacle(protocol::Right::support);
    for (QPushButton* each : {dismiss_, retry_}) {
      each->setEnabled(obstacle.isEmpty());
      each->setToolTip(plainToolTip(obstacle));
    }
  }

  void askToDismiss() {
    const Rejection confirmed = *chosen();
    auto* prompt = new Prompt(this, tr("Dismiss %1?").arg(toQt(confirmed.file.name)),
                              tr("It moves to the folder dismissed, and is not posted."));
    const QLineEdit* reason = prompt->addReason();
    prompt->addChoice(
        tr("Dismiss"),
        [this, confirmed, reason] {
          act(protocol::DismissFile{confirmed.intake, confirmed.file.name,
                                    reason->text().toStdString()});
        },
        "danger");
    prompt->open();
  }

  template <class Operation>
  void act(Operation operation) {
    notice().hide();
    shell_.site().call(
        this, std::move(operation), [](protocol::Done /*done*/) {}, complaint());
  }

  Shell& shell_;
  KeyedTable<IntakeStatus>* intakes_;
  KeyedTable<Rejection>* rejections_;
  TableView* list_;
  MessageList* reasons_ = new MessageList("reasons", tr("Reasons"));
  QPushButton* dismiss_ = nullptr;
  QPushButton* retry_ = nullptr;
};

}  // namespace

void addIntakes(Shell& shell) {
  shell.addCommand(
      {.id = "transactions.intakes",
       .menu = Menu::transactions,
       .text = IntakePrompt::tr("&Intake Folders…"),
       .icon = Icon::inbox,
       .summary = IntakePrompt::tr("See where files are dropped, and why any were rejected"),
       .right = protocol::Right::view,
       .run = [&shell] { (new IntakePrompt(shell))->open(); }});
}

}  // namespace daybook::console
