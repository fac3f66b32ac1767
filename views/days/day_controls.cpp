#include "views/days/day_controls.h"

#include "engine/client/day_ending.h"
#include "models/site/live_query.h"
#include "models/strings.h"
#include "views/widgets/prompt.h"

namespace daybook::console {

DayControls::DayControls(Shell& shell) : QObject(&shell), shell_(shell) {
  addCommands();
  // The calendar and the time left move on without a commit.
  auto* query = new LiveQuery(shell.site(), &shell, LiveQuery::Repeat::always);
  query->followCall(protocol::ShowDay{.next_to_end = true},
                    [this](protocol::DayInfo day) { take(std::move(day)); });
}

void DayControls::addCommands() {
  const auto add = [this](Command command) {
    command.menu = Menu::business_day;
    command.right =
        command.right == protocol::Right::none ? protocol::Right::supervise : command.right;
    return shell_.addCommand(std::move(command));
  };
  check_ = add({.id = "day.check",
                .text = tr("Run &Checks"),
                .shortcut = tr("F7"),
                .summary = tr("Ask every target whether the day may end; nothing changes"),
                .right = protocol::Right::operate,
                .obstacle = [this] { return obstacleToEnding(); },
                .run = [this] { runChecks(); }});
  end_ =
      add({.id = "day.end",
           .text = tr("&End Day…"),
           .shortcut = tr("F8"),
           .summary = tr("Check the day, cut it off and run its targets; or resume its close"),
           .obstacle =
               [this] {
                 return next_ && next_->date > next_->today && next_->run == 0
                            ? tr("%1 has not come yet").arg(shell_.site().format().day(next_->date))
                            : obstacleToEnding();
               },
           .run = [this] { askToEnd(); }});
  force_ = add({.id = "day.force",
                .text = tr("&Force End of Day…"),
                .short_text = tr("Force…"),
                .summary = tr("End the day in spite of failed checks, on the record"),
                .obstacle = [this] { return obstacleToEnding(); },
                .run = [this] { askToForce(); }});
  add({.id = "day.catch_up",
       .text = tr("Catch &Up…"),
       .summary = tr("End the overdue days in order, and stop at a failure"),
       .obstacle =
           [this] {
             return next_ && next_->date > next_->last_due ? tr("No day is overdue")
                                                           : obstacleToEnding();
           },
       .run = [this] { askToCatchUp(); }});
  stop_waiting_ =
      add({.id = "day.stop_waiting",
           .group = 1,
           .text = tr("&Stop Waiting…"),
           .summary = tr("Fail the close that is under way, and end its running targets"),
           .obstacle =
               [this] {
                 const bool waits =
                     next_ && (isEnding(next_->state) ||
                               std::ranges::count(next_->targets, protocol::TargetState::running,
                                                  &protocol::TargetInfo::state) > 0);
                 return waits ? QString() : tr("No close is under way");
               },
           .run = [this] { askToStopWaiting(); }});
}

const protocol::CheckResult* DayControls::checkOf(Date date) const {
  return checked_ && checked_->date == date ? &*checked_ : nullptr;
}

void DayControls::take(protocol::DayInfo day) {
  if (next_ && isEnding(next_->state) && next_->date < day.date && busy_.isEmpty()) {
    shell_.tell(tr("%1 is complete.").arg(shell_.site().format().fullDay(next_->date)));
  }
  shell_.site().setUnfinishedDay(
      day.date < day.current
          ? std::optional(protocol::DayStatus{day.date, day.state, day.posted, day.amount})
          : std::nullopt);
  next_ = std::move(day);
  Q_EMIT changed();
  shell_.refreshCommands();
}

QString DayControls::obstacleToEnding() const {
  if (!next_) {
    return tr("The day is still being read");
  }
  return isEnding(next_->state)
             ? tr("%1 is being ended").arg(shell_.site().format().day(next_->date))
             : busy_;
}

void DayControls::showDay(Date date) {
  shell_.go({PageId::business_day, {toQt(date.text())}});
}

template <class Work, class Done>
void DayControls::busyWith(const QString& activity, const QString& failure, Work work, Done done) {
  busy_ = activity;
  shell_.refreshCommands();
  shell_.site().use(
      this, std::move(work),
      [this, done](const auto& result) {
        busy_.clear();
        done(result);
        shell_.site().refresh();
      },
      [this, complain = shell_.complaint(failure)](const Error& error) {
        busy_.clear();
        complain(error);
      });
}

void DayControls::runChecks() {
  showDay(next_->date);
  busyWith(
      tr("The targets are being asked"), tr("The checks could not be run"),
      [date = next_->date](Client& client) { return client.call(protocol::CheckDay{date}); },
      [this](const protocol::CheckResult& result) {
        checked_ = result;
        const Format& format = shell_.site().format();
        shell_.tell(result.ok ? tr("Every check passed: %1 can end.").arg(format.day(result.date))
                              : format.counted(std::ssize(result.failures), tr("%1 check failed."),
                                               tr("%1 checks failed.")),
                    result.ok ? Tone::plain : Tone::warning);
      });
}

void DayControls::askToEnd() {
  const protocol::DayInfo& day = *next_;
  const Format& format = shell_.site().format();
  const bool resumes = day.run > 0;
  auto* prompt = new Prompt(
      &shell_,
      (resumes ? tr("Resume the close of %1?") : tr("End %1?")).arg(format.fullDay(day.date)),
      resumes ? tr("The checks run again, and then the targets that have not succeeded. Those that "
                   "have are not called a second time.")
              : format.counted(day.posted, tr("%1 transaction worth %2 has posted."),
                               tr("%1 transactions worth %2 have posted."))
                        .arg(format.money(day.amount)) +
                    ' ' +
                    tr("If the checks pass, the day is cut off and new work goes to the next day. "
                       "This cannot be undone."));
  if (!day.failures.empty()) {
    QStringList lines{tr("As things stand, the checks will fail:")};
    for (const protocol::CheckFailure& failure : day.failures) {
      lines << toQt(failure.message);
    }
    prompt->notice().say(lines.join('\n'), Tone::warning);
  }
  prompt->addChoice(resumes ? tr("Resume") : tr("End Day"),
                    [this, date = day.date] { endNow({date}); });
  prompt->open();
}

void DayControls::askToForce() {
  const protocol::DayInfo& day = *next_;
  const Format& format = shell_.site().format();
  auto* prompt = new Prompt(
      &shell_, tr("Force the end of %1?").arg(format.fullDay(day.date)),
      tr("Failed checks are passed over, and the targets are told that the day was forced. This "
         "cannot be undone, and the day's report shows it.") +
          "\n\n" +
          format.counted(
              day.waiting + day.stuck,
              tr("%1 transaction that has not posted is held over to the next day."),
              tr("%1 transactions that have not posted are held over to the next day.")));
  const QLineEdit* reason = prompt->addReason();
  prompt->addChoice(
      tr("Force"),
      [this, date = day.date, reason] {
        endNow({date, true, reason->text().trimmed().toStdString()});
      },
      "danger");
  prompt->open();
}

void DayControls::endNow(const protocol::EndDay& request) {
  showDay(*request.date);
  const QString name = shell_.site().format().fullDay(*request.date);
  busyWith(
      tr("The checks are running"), tr("%1 was not ended").arg(name),
      [request](Client& client) { return client.call(request); },
      [this, name](const protocol::DayInfo& day) {
        checked_ = {day.failures.empty(), day.date, day.failures};
        if (!day.failures.empty()) {
          shell_.tell(tr("%1 was not ended: %2").arg(name, toQt(day.failures.front().message)),
                      Tone::warning);
        } else if (day.state == DayState::complete) {
          shell_.tell(tr("%1 is complete.").arg(name));
        } else {
          shell_.tell(
              (day.run > 1 ? tr("The close of %1 has resumed.") : tr("%1 is cut off.")).arg(name));
          take(day);
        }
      });
}

void DayControls::askToStopWaiting() {
  auto* prompt = new Prompt(
      &shell_, tr("Stop waiting for %1?").arg(shell_.site().format().fullDay(next_->date)),
      tr("The close fails, and targets that are running are ended. Nobody will know whether a "
         "target that has not answered did its work: you then find out, and say Retry or Done."));
  const QLineEdit* reason = prompt->addReason();
  prompt->addChoice(
      tr("Stop Waiting"),
      [this, reason] {
        shell_.perform(protocol::StopWaiting{reason->text().trimmed().toStdString()},
                       tr("The close was not stopped"),
                       [this](protocol::DayInfo day) { take(std::move(day)); });
      },
      "danger");
  prompt->open();
}

void DayControls::askToCatchUp() {
  const Format& format = shell_.site().format();
  const Date last = next_->last_due;
  auto* prompt = new Prompt(
      &shell_,
      format.counted((last.day() - next_->date.day()).count() + 1, tr("End %1 overdue day?"),
                     tr("End %1 overdue days?")),
      tr("Each day from %1 to %2 is checked and ended in turn, until one fails. This cannot be "
         "undone.")
          .arg(format.fullDay(next_->date), format.fullDay(last)));
  prompt->addChoice(tr("Catch Up"), [this, last] {
    showDay(next_->date);
    busyWith(
        tr("The overdue days are being ended"), tr("Catching up stopped"),
        [last](Client& client) { return catchUp(client, last); },
        [this](const CaughtUp& result) {
          const Format& words = shell_.site().format();
          if (result.ok) {
            shell_.tell(words.counted(std::ssize(result.days), tr("%1 day was ended."),
                                      tr("%1 days were ended.")));
            return;
          }
          const protocol::DayInfo& day = result.days.back();
          checked_ = {day.failures.empty(), day.date, day.failures};
          showDay(day.date);
          shell_.tell(tr("Catching up stopped at %1.").arg(words.fullDay(day.date)), Tone::warning);
        });
  });
  prompt->open();
}

}  // namespace daybook::console
