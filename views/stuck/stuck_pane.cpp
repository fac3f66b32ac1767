#include "views/stuck/stuck_pane.h"

#include "models/register/transaction_sheets.h"
#include "models/strings.h"
#include "models/stuck/stuck_tables.h"
#include "models/words.h"
#include "views/widgets/controls.h"

namespace daybook::console {

// Made on a worker thread, since a group may have 20,000 lines.
struct StuckPane::Story {
  protocol::StuckDetail item;
  Sheet data;
};

StuckPane::StuckPane(Shell& shell, StuckCommands& commands)
    : site_(shell.site()),
      audit_view_(shell.newTable(*audit_, "dry-run", tr("What would change"))),

      edit_(buttonFor(commands.edit())),
      done_(buttonFor(commands.markDone())),
      resolve_(buttonFor(commands.resolve())),
      query_(new LiveQuery(site_, this)) {
  name_->setObjectName("stuck-item");
  explanation_->setObjectName("stuck-explanation");
  verdict_->setObjectName("dry-run-verdict");
  output_->setPlaceholderText(tr("No outside program has been called for it."));

  dry_run_tab_ = boxed(down({verdict_, {audit_view_, 1}}, space::tight));
  dry_run_tab_->layout()->setContentsMargins(0, space::tight, 0, 0);
  // Each one takes the writer's turn, so it is repeated only now and then.
  dry_run_query_ =
      new LiveQuery(site_, dry_run_tab_, LiveQuery::Repeat::when_revised, std::chrono::seconds(2));

  auto* tabs = new Tabs(tr("The stuck item's details"));
  tabs->add(tr("Data"), new TableView(*data_, "stuck-data", tr("Data"), nullptr));
  tabs->add(tr("History"), shell.newTable(*history_, "stuck-history", tr("History")));
  tabs->add(tr("Program output"), output_);
  tabs->add(tr("Dry run"), dry_run_tab_);
  body_->addWidget(placeholder_);
  body_->addWidget(boxed(down({explanation_, {tabs, 1}}, space::tight)));
  heading_ = boxed(across({{name_, 1},
                           buttonFor(commands.discard()),
                           edit_,
                           done_,
                           resolve_,
                           buttonFor(commands.retry(), "primary")}));
  setLayout(down({heading_, {body_, 1}}, space::near));

  connect(query_, &LiveQuery::failed, this, [this](const QString& why) {
    shown_.reset();

    placeholder_->say(Icon::info_circle, tr("It can no longer be shown here"), why);
    body_->setCurrentIndex(0);
  });
  connect(dry_run_query_, &LiveQuery::failed, this, [this](const QString& why) {
    dry_run_.reset();
    audit_->show({});
    verdict_->say(why, Tone::muted, Icon::info_circle);
  });
  showItems({});
}

void StuckPane::showItems(const std::vector<protocol::ItemInfo>& items) {
  const bool unknown = !items.empty() && std::ranges::all_of(items, [](const auto& item) {
    return item.class_ == StuckClass::outcome_unknown;
  });
  const bool conflict = items.size() == 1 && items.front().class_ == StuckClass::conflict;
  edit_->setVisible(!unknown && !conflict);
  done_->setVisible(unknown);
  resolve_->setVisible(conflict);
  heading_->setVisible(!items.empty());
  name_->setText(items.size() == 1
                     ? Words::name(items.front().type, items.front().key)
                     : tr("%1 selected").arg(site_.format().count(std::ssize(items))));
  const auto id = items.size() == 1 ? std::optional(items.front().id) : std::nullopt;
  if (id && id == id_) {
    return;
  }
  id_ = id;
  shown_.reset();
  dry_run_query_->stop();
  if (!id) {
    query_->stop();

    placeholder_->say(Icon::receipt,
                      items.empty() ? tr("Select an item") : tr("The buttons act on them all"),
                      items.empty() ? tr("See why it is stuck, and try a fix without risk.")
                                    : tr("Select one to see why it is stuck."));
    body_->setCurrentIndex(0);
    return;
  }
  query_->follow(
      [id, site = site_.description()](Client& client) {
        protocol::StuckDetail item = client.call(protocol::ShowStuck{*id});
        Sheet fields = TransactionSheets::dataOf(item.data, item.type, site);
        return Story{std::move(item), std::move(fields)};
      },
      [this](Story story) { fill(std::move(story)); });
}

void StuckPane::fill(Story story) {
  const protocol::StuckDetail& item = story.item;
  const Format& format = site_.format();
  explanation_->setText(StuckWords::explanation(item, format, site_.status().now));
  if (!shown_ || shown_->timeline != item.timeline) {
    data_->show(std::move(story.data));
    history_->show(TransactionSheets::timelineOf(item.timeline, format));
    output_->setPlainText(StuckWords::output(item, format));
    followDryRun(item);
    shown_ = std::move(story.item);
  }
  body_->setCurrentIndex(1);
}

void StuckPane::followDryRun(const protocol::StuckDetail& item) {
  dry_run_.reset();
  audit_->show({});
  if (item.no_dry_run) {
    dry_run_query_->stop();
    verdict_->say(tr("%1.").arg(toQt(*item.no_dry_run)), Tone::muted, Icon::info_circle);
    return;
  }
  verdict_->say(tr("Trying it…"), Tone::muted, Icon::hourglass);
  dry_run_query_->followCall(protocol::TryStuck{item.id}, [this](const protocol::DryRun& run) {
    if (std::exchange(dry_run_, run) == run) {
      return;
    }
    if (!run.ok) {
      verdict_->say(tr("It would be stuck again: %1").arg(toQt(run.message)), Tone::danger);
    } else {
      verdict_->say(run.audit.empty() ? tr("It would post now, and change no master record.")
                                      : tr("It would post now, and change:"),
                    Tone::accent);
    }
    audit_->show(run.audit.empty() ? Sheet()
                                   : TransactionSheets::auditOf(run.audit, site_.description()));
  });
}

}  // namespace daybook::console
