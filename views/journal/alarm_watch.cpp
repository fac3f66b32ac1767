#include "views/journal/alarm_watch.h"

#include "models/strings.h"

namespace daybook::console {

using protocol::AlarmState;

AlarmWatch::AlarmWatch(Shell& shell)
    : QObject(&shell), shell_(shell), table_(new AlarmTable(shell.site(), this)) {
  shell.addConcerns([this] { return concerns(); });
  const auto ask = [this] {
    outdated_ = true;
    askIfDue();
  };
  connect(&shell.site(), &LiveSite::revised, this, ask);
  // A store that cannot be written has no new revision to tell of that.
  connect(&idle_, &QTimer::timeout, this, ask);
  idle_.start(std::chrono::seconds(2));
  askIfDue();
}

void AlarmWatch::askIfDue() {
  if (asking_ || !outdated_ || shell_.site().stale()) {
    return;
  }
  asking_ = true;
  outdated_ = false;
  shell_.site().call(
      this, protocol::ListAlarms{.cleared = 100},
      [this](std::vector<protocol::Alarm> alarms) {
        asking_ = false;
        take(std::move(alarms));
        askIfDue();
      },
      [this](const Error& error) {
        asking_ = false;
        table_->fail(messageOf(error));
      });
}

void AlarmWatch::take(std::vector<protocol::Alarm> alarms) {
  table_->update(alarms);
  const bool first = !alarms_;
  if (std::exchange(alarms_, std::move(alarms)) == alarms_) {
    return;
  }
  const std::vector<protocol::Alarm> all = raised();
  QSet<QString> keys;
  QStringList news;
  for (const protocol::Alarm& alarm : all) {
    keys << AlarmTable::keyOf(alarm);
    if (!first && !announced_.contains(AlarmTable::keyOf(alarm))) {
      news << toQt(alarm.message);
    }
  }
  announced_ = keys;
  Q_EMIT shell_.alarmsChanged(all.empty() ? Tone::plain : AlarmTable::toneOf(all.front()),
                              all.empty() ? QString() : toQt(all.front().message), news);
  shell_.showStatus();
}

std::vector<protocol::Alarm> AlarmWatch::raised() const {
  std::vector<protocol::Alarm> all = alarms_.value_or(std::vector<protocol::Alarm>());
  std::erase_if(all,
                [](const protocol::Alarm& alarm) { return alarm.state != AlarmState::raised; });
  return all;
}

void AlarmWatch::acknowledge(std::int64_t id) {
  shell_.perform(protocol::AcknowledgeAlarm{id}, tr("The alarm was not acknowledged"),
                 [](const protocol::Alarm& /*alarm*/) {});
}

std::vector<Concern> AlarmWatch::concerns() {
  if (table_->state() == TableModel::State::failed) {
    return {{Tone::warning, tr("The alarms"), tr("cannot be read: %1").arg(table_->failure())}};
  }
  if (!alarms_) {
    return {{Tone::muted, {}, tr("Reading the alarms…")}};
  }
  std::vector<Concern> all;
  for (const protocol::Alarm& alarm : *alarms_) {
    if (alarm.state != AlarmState::cleared) {
      all.push_back(concernOf(alarm));
    }
  }
  return all;
}

Concern AlarmWatch::concernOf(const protocol::Alarm& alarm) {
  Concern concern{AlarmTable::toneOf(alarm),
                  {},
                  toQt(alarm.message),
                  placeOfCondition(alarm.kind, alarm.subject)};
  if (alarm.message.starts_with(alarm.subject + ' ')) {
    concern.subject = toQt(alarm.subject);
    concern.predicate.remove(0, concern.subject.size() + 1);
  }
  if (alarm.acknowledged_by) {
    concern.tone = Tone::accent;
    concern.predicate += tr(" Acknowledged by %1.").arg(toQt(*alarm.acknowledged_by));
  } else if (alarm.id != 0) {
    concern.remedy = {.text = tr("Acknowledge"), .run = [this, id = alarm.id] { acknowledge(id); }};
  }
  const protocol::QueueStatus* queue = shell_.site().queue(alarm.subject);
  if (concern.place->page == PageId::monitors && queue != nullptr &&
      (queue->state == MonitorState::stopped || queue->state == MonitorState::failed)) {
    concern.remedy = {.text = tr("Initiate"), .run = [this, name = alarm.subject] {
                        shell_.perform(protocol::InitiateMonitor{name},
                                       tr("%1 was not initiated").arg(toQt(name)),
                                       [](const protocol::QueueStatus& /*now*/) {});
                      }};
  }
  return concern;
}

}  // namespace daybook::console
