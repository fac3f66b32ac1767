#include "views/register/transaction_pane.h"

#include "models/strings.h"
#include "models/words.h"
#include "views/widgets/controls.h"

namespace daybook::console {

TransactionPane::TransactionPane(Shell& shell)
    : site_(shell.site()),
      query_(new LiveQuery(site_, this)),
      audit_view_(shell.newTable(*audit_, "audit", tr("Audit trail"))),
      timeline_view_(shell.newTable(*timeline_, "timeline", tr("Its way here"))) {
  const auto go_on = [this, &shell] {
    if (stuck_) {
      shell.go(placeOfStuckItem(*stuck_, wanted_->key));
      return;
    }
    const auto& types = site_.info().types;
    if (const auto type = std::ranges::find(types, wanted_->type, &protocol::TypeInfo::name);
        type != types.end()) {
      shell.go({PageId::monitors, {toQt(type->queue)}});
    }
  };
  onward_ = button({}, go_on, "link");
  why_->line().addWidget(onward_, 0, Qt::AlignTop);

  addWidget(placeholder_);

  // Its columns are the type's fields, so there is no one layout to remember.
  auto* data_view = new TableView(*data_, "data", tr("Data"), nullptr);
  data_view->fitRows(7);
  tabs_->add(tr("Audit trail"), audit_view_);
  tabs_->add(tr("Its way here"), timeline_view_);
  name_->setObjectName("transaction");
  state_->setObjectName("transaction-state");
  amount_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
  state_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
  QBoxLayout* heading = down({across({{name_, 1}, amount_}), across({state_, {facts_, 1}})}, 6);
  heading->setContentsMargins(0, 2, 0, 0);
  addWidget(boxed(down({heading, why_, data_view, {tabs_, 1}}, space::apart)));

  connect(query_, &LiveQuery::failed, this, [this](const QString& why) {
    filled_from_.clear();
    placeholder_->say(alarmIcon(Tone::danger), tr("This could not be loaded"), why, Tone::danger);
    setCurrentIndex(0);
  });
}

void TransactionPane::showTransaction(const protocol::ShowTransaction& which) {
  if (std::exchange(wanted_, which) == which) {
    return;
  }
  query_->follow([which, site = site_.description()](
                     Client& client) { return TransactionSheets(client.call(which), site); },
                 [this](TransactionSheets sheets) { fill(std::move(sheets)); });
}

void TransactionPane::fill(TransactionSheets sheets) {
  const protocol::TransactionSummary& summary = sheets.summary;
  const Format& format = site_.format();
  const bool posted = summary.state == WorkState::posted;
  const Cell state = Words::state(summary.state);
  name_->setText(Words::name(summary.type, summary.key));
  amount_->setText(format.money(summary.amount));
  state_->setCell(state);
  stuck_ = summary.state == WorkState::stuck ? std::optional(summary.id) : std::nullopt;
  onward_->setText(stuck_ ? tr("Mend it") : tr("Its monitor"));
  QStringList facts{format.fullDay(summary.date)};
  if (summary.own_date != summary.date) {
    facts << tr("dated %1").arg(format.fullDay(summary.own_date));
  }
  facts << format.counted(summary.lines, tr("%1 line"), tr("%1 lines"))
        << tr("from %1").arg(toQt(sheets.sender.empty() ? summary.origin : sheets.sender));
  facts_->setText(facts.join(" · "));
  if (posted || sheets.why.empty()) {
    why_->hide();
  } else if (toQt(sheets.why) != why_->text()) {
    why_->say(toQt(sheets.why), state.tone, state.icon);
  }

  const QString version =
      QString("%1 %2 %3").arg(number(summary.id)).arg(sheets.timeline.rows.size()).arg(state.text);
  if (std::exchange(filled_from_, version) != version) {
    audit_view_->setEmptyText(Icon::none, posted
                                              ? tr("It changed no master record")
                                              : tr("It has not posted, so it has changed nothing"));
    data_->show(std::move(sheets.data));
    audit_->show(std::move(sheets.audit));
    timeline_->show(std::move(sheets.timeline));
    if (!posted) {
      tabs_->turnTo(timeline_view_);
    }
  }
  setCurrentIndex(1);
  if (posted || summary.state == WorkState::discarded) {
    query_->stop();
  }
}

}  // namespace daybook::console
