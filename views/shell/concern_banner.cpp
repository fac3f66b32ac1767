#include "views/shell/concern_banner.h"

#include <QMenu>

#include "views/shell/shell.h"
#include "views/theme/icons.h"
#include "views/theme/lettering.h"
#include "views/widgets/controls.h"

namespace daybook::console {

ConcernBanner::ConcernBanner(Shell& shell)
    : shell_(shell),
      inspect_(buttonFor(addInspectCommand(), "link")),
      others_(button(
          {}, [this] { listOthers(); }, "link")),
      // A copy, because acting may bring a new list.
      remedy_(button({}, [this] { Remedy(*concerns_.front().remedy).run(); })) {
  setObjectName("banner");
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  line().addLayout(across({subject_, predicate_, inspect_, spring}, 3), 1);
  line().addWidget(others_);
  line().addWidget(remedy_);
}

QAction* ConcernBanner::addInspectCommand() {
  return shell_.addCommand({.id = "alarm.inspect",
                            .menu = Menu::monitors,
                            .group = 3,
                            .text = tr("Ins&pect the Worst Alarm"),
                            .short_text = tr("Inspect"),
                            .shortcut = tr("F4"),
                            .summary = tr("Go to the cause of what the banner tells"),
                            .obstacle =
                                [this] {
                                  return !concerns_.empty() && concerns_.front().place
                                             ? QString()
                                             : tr("There is no alarm to inspect");
                                },
                            .run = [this] { shell_.go(Place(*concerns_.front().place)); }});
}

Concern ConcernBanner::allWell() const {
  const auto& queues = shell_.site().status().queues;
  const auto stopped =
      std::ranges::count(queues, MonitorState::stopped, &protocol::QueueStatus::state);
  return {Tone::muted, tr("All is well."),
          stopped == 0
              ? tr("Every monitor is running, and nothing is stuck.")
              : shell_.site().format().counted(
                    stopped, tr("Nothing is stuck. %1 monitor is stopped, with nothing waiting."),
                    tr("Nothing is stuck. %1 monitors are stopped, with nothing waiting."))};
}

Concern ConcernBanner::outOfReach() {
  const LiveSite& site = shell_.site();
  if (site.sessionEnded()) {
    return {
        Tone::warning,
        tr("Your session"),
        tr("has ended, so these figures are old."),
        {},
        Remedy{tr("Sign In…"), protocol::Right::none, [this] { Q_EMIT shell_.signInWanted(); }}};
  }
  Concern concern{Tone::danger, tr("The engine"),
                  tr("has been out of reach since %1, so these figures are old. Reconnecting…")
                      .arg(site.format().second(site.status().now))};
  if (!site.refusal().isEmpty()) {
    concern.predicate = tr("cannot be used, so these figures are old: %1").arg(site.refusal());
  }
  if (site.place().hosting == Hosting::attached) {
    concern.remedy = {tr("Run It in This Window"), protocol::Right::none,
                      [this] { Q_EMIT shell_.reopenWanted(); }};
  }
  return concern;
}

void ConcernBanner::showConcerns(std::vector<Concern> concerns) {
  const LiveSite& site = shell_.site();
  concerns_ = std::move(concerns);
  if (site.stale()) {
    concerns_ = {outOfReach()};
  } else if (concerns_.empty()) {
    concerns_ = {allWell()};
  }
  const Concern& worst = concerns_.front();
  setTone(worst.tone, worst.tone == Tone::accent ? Icon::info_circle : Icon::none);
  subject_->setVisible(!worst.subject.isEmpty());
  subject_->setText(worst.subject);
  predicate_->setText(worst.predicate);
  if (const QString sentence = (worst.subject + ' ' + worst.predicate).trimmed();
      sentence != accessibleName()) {
    setAccessibleName(sentence);
  }
  inspect_->setVisible(worst.place.has_value());
  others_->setVisible(concerns_.size() > 1);
  others_->setText(tr("%1 more").arg(site.format().count(std::ssize(concerns_) - 1)));
  remedy_->setVisible(worst.remedy.has_value());
  if (worst.remedy) {
    const protocol::Right right = worst.remedy->right;
    const QString obstacle = right == protocol::Right::none ? QString() : site.obstacle(right);
    remedy_->setText(plainCaption(worst.remedy->text));
    remedy_->setEnabled(obstacle.isEmpty());
    remedy_->setToolTip(plainToolTip(obstacle));
  }
}

void ConcernBanner::listOthers() {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const Concern& concern : std::span(concerns_).subspan(1)) {
    const QString sentence = (concern.subject + ' ' + concern.predicate).simplified();
    menu->addAction(iconFor(alarmIcon(concern.tone), concern.tone),
                    plainCaption(fontMetrics().elidedText(sentence, Qt::ElideRight, 640)), this,
                    [this, place = concern.place] {
                      if (place) {
                        shell_.go(*place);
                      }
                    });
  }
  menu->popup(mapToGlobal(QPoint(width() - menu->sizeHint().width(), height() + space::tight)));
}

}  // namespace daybook::console
