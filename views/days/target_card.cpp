#include "views/days/target_card.h"

#include "models/strings.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

using protocol::TargetDecision;

bool suits(TargetDecision decision, const protocol::TargetInfo& target) {
  using protocol::TargetState;
  return target.state == TargetState::awaiting || target.state == TargetState::outcome_unknown ||
         (target.state == TargetState::failed && decision != TargetDecision::done);
}

// A bar for what a target took, within an outline of what it usually takes.
class TimelineDelegate : public CellDelegate {
 public:
  TimelineDelegate(const TargetTable& targets, QObject* parent)
      : CellDelegate(targets, parent), targets_(targets) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    // The cell's text is for its tooltip and for screen readers; only its edges are drawn.
    const QRect band = option.rect.adjusted(0, 2, 0, -2);
    painter->save();
    painter->setClipRegion(QRegion(option.rect) - band, Qt::IntersectClip);
    CellDelegate::paint(painter, option, index);
    painter->restore();

    const TargetRow& row = targets_.at(index.row());
    const QRectF track = QRectF(option.rect).adjusted(space::near, 0, -space::near, 0);
    const auto bar = [&](double length, double height) {
      return QRectF(track.left() + row.start * track.width(), track.center().y() - height / 2,
                    std::max(3.0, length * track.width()), height);
    };
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) {
      painter->fillRect(band, colours().accent_wash);
    }
    painter->setRenderHint(QPainter::Antialiasing);
    if (row.target.usual_ms) {
      painter->setPen(colours().outline);
      painter->setBrush(Qt::NoBrush);
      painter->drawRoundedRect(bar(row.usual, 13), 3, 3);
    }
    if (row.took) {
      const Tone tone = DayWords::state(row.target).tone;
      painter->setPen(Qt::NoPen);
      painter->setBrush(tone >= Tone::accent ? colours().ink(tone) : colours().faint);
      painter->drawRoundedRect(bar(row.length, 8), 2, 2);
    }
    painter->restore();
  }

 private:
  const TargetTable& targets_;
};

}  // namespace

TargetCard::TargetCard(Shell& shell)
    : shell_(shell),
      targets_(new TargetTable(shell.site(), this)),
      view_(shell.newTable(*targets_, "day-targets", tr("Targets"))) {
  view_->fitRows(6);
  view_->setItemDelegateForColumn(TargetTable::timeline_column,
                                  new TimelineDelegate(*targets_, view_));
  QAction* retry = addDecision(
      TargetDecision::retry,
      {.id = "day.retry",
       .text = tr("Re&try Target…"),
       .short_text = tr("Retry…"),
       .summary = tr("Let a target that failed or never answered be called again")},
      tr("Retry %1?"),
      tr("It is sent the same message again: at once if the close is under way, or else when the "
         "close is resumed. If it did its work the first time, it may do it twice."));
  QAction* done = addDecision(
      TargetDecision::done,
      {.id = "day.done",
       .text = tr("Mark Target as &Done…"),
       .short_text = tr("Mark as Done…"),
       .summary = tr("Record that a target did its work, though it never answered")},
      tr("Mark %1 as done?"),
      tr("Say this only once you have seen that its work was done. It will not be called again "
         "for this day."));
  QAction* waive = addDecision(
      TargetDecision::waive,
      {.id = "day.waive",
       .text = tr("&Waive Target…"),
       .short_text = tr("Waive…"),
       .summary = tr("Let the day complete without a target")},
      tr("Waive %1?"),
      tr("The day may complete without it, and it will not be called again for this day. The "
         "day's report shows that it was waived."));
  view_->addActions({retry, done, waive});
  tools_ = boxed(across({buttonFor(retry), buttonFor(done), buttonFor(waive)}));
  card_ = new Card(tr("Targets"), view_, {tools_});
  setLayout(down({card_}));
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void TargetCard::showDay(const protocol::DayInfo& day) {
  const LiveSite& site = shell_.site();
  targets_->show(day, site.status().now);
  QStringList notes{day.mode == protocol::CloseMode::sync ? tr("One at a time") : tr("All at once"),
                    tr("run %1, by %2").arg(day.run).arg(toQt(day.by)),
                    DayWords::outlook(day, site.format())};
  notes.removeAll(QString());
  card_->note().setText(notes.join(" · "));
  tools_->setVisible(std::ranges::any_of(
      day.targets, [](const auto& target) { return suits(TargetDecision::waive, target); }));
  setVisible(day.run > 0 && !day.targets.empty());
}

const protocol::TargetInfo* TargetCard::subjectOf(TargetDecision decision) const {
  const QList<int> selection = view_->selection();
  for (int row = 0; isVisible() && selection.size() <= 1 && row < targets_->rowCount(); ++row) {
    if ((selection.isEmpty() || selection.first() == row) && !targets_->gone(row) &&
        suits(decision, targets_->at(row).target)) {
      return &targets_->at(row).target;
    }
  }
  return nullptr;
}

QAction* TargetCard::addDecision(TargetDecision decision, Command command, const QString& question,
                                 const QString& consequence) {
  command.menu = Menu::business_day;
  command.group = 1;
  command.right = protocol::Right::supervise;
  command.obstacle = [this, decision] {
    if (subjectOf(decision) != nullptr) {
      return QString();
    }
    return decision == TargetDecision::done ? tr("Select a target that never answered")
                                            : tr("Select a target that failed or never answered");
  };
  command.run = [this, decision, question, consequence, verb = command.short_text.chopped(1)] {
    const protocol::TargetInfo* target = subjectOf(decision);
    if (target == nullptr) {
      return;
    }
    auto* prompt = new Prompt(&shell_, question.arg(toQt(target->name)), consequence);
    const QLineEdit* reason = prompt->addReason();
    prompt->addChoice(verb, [this, decision, reason, name = target->name] {
      shell_.perform(protocol::DecideTarget{name, decision, reason->text().trimmed().toStdString()},
                     tr("Nothing was decided on %1").arg(toQt(name)),
                     [this](const protocol::DayInfo& day) {
                       shell_.tell(day.state == DayState::complete_failed
                                       ? tr("That is recorded. End Day resumes the close.")
                                       : tr("That is recorded."));
                     });
    });
    prompt->open();
  };
  return shell_.addCommand(std::move(command));
}

}  // namespace daybook::console
