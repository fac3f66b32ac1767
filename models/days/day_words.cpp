#include "models/days/day_words.h"

#include "engine/client/day_ending.h"
#include "models/strings.h"
#include "models/words.h"

namespace daybook::console {
namespace {

using protocol::TargetState;

Cell markAhead(const QString& text) {
  return {text, Tone::muted, Icon::circle};
}
Cell markUnderWay(const QString& text) {
  return {text, Tone::accent, Icon::hourglass_split, true};
}
Cell markDone(const QString& text) {
  return {text, Tone::plain, Icon::check_circle};
}
}  // namespace

Cell DayWords::state(const protocol::DaySummary& day) {
  const QString text = Words::state(day.state);
  if (day.state == DayState::open) {
    return {text, Tone::plain, Icon::circle};
  }
  if (day.state != DayState::complete) {
    return isEnding(day.state) ? markUnderWay(text) : alarmCell(text);
  }
  if (day.forced) {
    return markDone(tr("%1, forced").arg(text));
  }
  return markDone(day.run > 1 ? tr("%1, run %2").arg(text).arg(day.run) : text);
}

Cell DayWords::state(const protocol::TargetInfo& target) {
  switch (target.state) {
    case TargetState::running:
      return markUnderWay(tr("Running"));
    case TargetState::awaiting:
      return markUnderWay(tr("Awaiting reply"));
    case TargetState::succeeded:
      return markDone(tr("Done"));
    case TargetState::failed:
      return alarmCell(tr("Failed with %1").arg(target.code.value_or(1)));
    case TargetState::outcome_unknown:
      return alarmCell(tr("Outcome unknown"));
    case TargetState::waived:
      return {tr("Waived"), Tone::muted, Icon::dash_circle};
    case TargetState::pending:
      break;
  }
  return markAhead(tr("To be sent"));
}

QString DayWords::duration(const Format& format, Duration duration) {
  using namespace std::chrono_literals;
  if (duration < 1s) {
    return duration < 1ms ? tr("< 1 ms") : tr("%1 ms").arg(duration.count());
  }
  if (duration < 10s) {
    return tr("%1 s").arg(format.rate(std::chrono::duration<double>(duration).count()));
  }
  if (duration < 1min) {
    return tr("%1 s").arg(duration / 1s);
  }
  return duration < 1h ? tr("%1 min %2 s").arg(duration / 1min).arg(duration % 1min / 1s)
                       : tr("%1 h %2 min").arg(duration / 1h).arg(duration % 1h / 1min);
}

QString DayWords::outlook(const protocol::DayInfo& day, const Format& format) {
  if (isEnding(day.state)) {
    return day.time_left_ms && *day.time_left_ms >= std::chrono::seconds(1)
               ? tr("about %1 left").arg(Format::age(*day.time_left_ms))
               : QString();
  }
  if (day.state != DayState::open) {
    return {};
  }
  return day.failures.empty()
             ? tr("nothing stops the close")
             : format.counted(std::ssize(day.failures), tr("%1 thing stops the close"),
                              tr("%1 things stop the close"));
}

QString DayWords::failure(const protocol::DayInfo& day) {
  if (day.state != DayState::complete_failed) {
    return {};
  }
  const auto in_doubt = std::ranges::find_if(day.targets, [](const protocol::TargetInfo& target) {
    return target.state == TargetState::outcome_unknown && !target.idempotent;
  });
  return toQt(day.failure) + '\n' +
         (in_doubt == day.targets.end() ? tr("Once the cause is mended, End Day resumes the close. "
                                             "What succeeded is not called again.")
                                        : tr("Find out whether %1 did its work, and say Retry or "
                                             "Mark as Done. Then End Day resumes the close.")
                                              .arg(toQt(in_doubt->name)));
}

Cell DayWords::targetsStep(const protocol::DayInfo& day, const Format& format) {
  const std::int64_t all = std::ssize(day.targets);
  if (all == 0) {
    return day.drained_at ? markDone(tr("No targets")) : markAhead(tr("No targets"));
  }
  if (!day.drained_at) {
    return markAhead(format.counted(all, tr("%1 target"), tr("%1 targets")));
  }
  const auto done = std::ranges::count_if(day.targets, [](const protocol::TargetInfo& target) {
    return target.state == TargetState::succeeded || target.state == TargetState::waived;
  });
  const QString text =
      (day.mode == protocol::CloseMode::async ? tr("%1 of %2 replies") : tr("%1 of %2 targets"))
          .arg(format.count(done), format.count(all));
  if (done == all) {
    return markDone(text);
  }
  return isEnding(day.state) ? markUnderWay(text) : alarmCell(text);
}

std::array<Cell, 5> DayWords::steps(const protocol::DayInfo& day, const Format& format,
                                    bool checking) {
  std::array steps{
      markAhead(tr("Check")),
      markAhead(day.ends_at ? tr("Cut off at %1").arg(format.minute(*day.ends_at)) : tr("Cut off")),
      markAhead(tr("Drain")), targetsStep(day, format), markAhead(tr("Complete"))};
  auto& [check, cut_off, drain, targets, end] = steps;
  if (!day.started_at) {
    check = checking ? markUnderWay(tr("Checking")) : check;
    cut_off = day.date < day.current ? markDone(tr("Cut off")) : cut_off;
    return steps;
  }
  const QString started = format.second(*day.started_at);
  check = day.forced
              ? alarmCell(day.run == 1 ? tr("Forced %1").arg(started) : tr("Forced"), Tone::warning)
              : markDone(tr("Checked %1").arg(started));
  if (checking && day.state == DayState::complete_failed) {
    check = markUnderWay(tr("Checking"));
  }
  // A later run finds the day cut off already.
  cut_off = markDone(day.run == 1 ? tr("Cut off %1").arg(started) : tr("Cut off"));
  if (day.drained_at) {
    drain = markDone(tr("Drained %1").arg(format.second(*day.drained_at)));
  } else {
    drain = isEnding(day.state) ? markUnderWay(tr("%1 left to post").arg(format.count(day.waiting)))
                                : alarmCell(tr("Not drained"));
  }
  if (day.state == DayState::complete && day.finished_at) {
    end = markDone(tr("Complete %1").arg(format.second(*day.finished_at)));
  }
  return steps;
}

Place DayWords::fixOf(const protocol::CheckFailure& failure) {
  return failure.is_target ? Place{PageId::definitions}
                           : placeOfCondition(failure.name, failure.subject);
}

}  // namespace daybook::console
