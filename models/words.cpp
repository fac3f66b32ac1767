#include "models/words.h"

#include "models/concerns.h"
#include "models/strings.h"

namespace daybook::console {

Cell Words::state(const protocol::QueueStatus& queue, const LiveSite& site) {
  switch (queue.state) {
    case MonitorState::stopped:
      if (queue.depth > 0) {
        return alarmCell(tr("Stopped"), Tone::warning);
      }
      return {.text = tr("Stopped"), .tone = Tone::muted, .icon = Icon::stop_circle};
    case MonitorState::blocked:
      return alarmCell(tr("Blocked"));
    case MonitorState::failed:
      return alarmCell(tr("Failed"));
    case MonitorState::stopping:
      return {.text = tr("Stopping"), .tone = Tone::accent, .icon = Icon::hourglass_split};
    case MonitorState::waiting:
    case MonitorState::posting:
      break;
  }
  if (queue.shutdown_queued) {
    return {.text = tr("Shutting down"), .tone = Tone::accent, .icon = Icon::hourglass_split};
  }
  // A monitor that keeps up is asleep at almost any instant, and would flicker between the two.
  if (queue.state == MonitorState::posting || queue.out_rate > 0) {
    return {.text = site.posts(queue.name) ? tr("Posting") : tr("Working"),
            .icon = Icon::play_circle};
  }
  return {.text = tr("Waiting"), .icon = Icon::hourglass};
}

Cell Words::state(WorkState state) {
  switch (state) {
    case WorkState::waiting:
      return {.text = tr("Waiting"), .icon = Icon::hourglass};
    case WorkState::running:
      return {.text = tr("Running"), .tone = Tone::accent, .icon = Icon::play_circle};
    case WorkState::stuck:
      return alarmCell(tr("Stuck"));
    case WorkState::discarded:
      return {.text = tr("Discarded"), .tone = Tone::muted, .icon = Icon::dash_circle};
    case WorkState::posted:
      break;
  }
  return {.text = tr("Posted"), .icon = Icon::check_circle};
}

QString Words::state(DayState state) {
  switch (state) {
    case DayState::complete_in_progress:
      return tr("Complete in progress");
    case DayState::complete_waiting:
      return tr("Complete waiting");
    case DayState::complete:
      return tr("Complete");
    case DayState::complete_failed:
      return tr("Complete failed");
    case DayState::open:
      break;
  }
  return tr("Open", "a business day");
}

QString Words::hint(FieldKind kind, bool optional) {
  const std::array hints{
      tr("Text"),          tr("A whole number"), tr("An amount, such as 12.50"), tr("A number"),
      tr("true or false"), tr("YYYY-MM-DD"),     tr("YYYY-MM-DD hh:mm:ss")};
  const QString& hint = hints.at(static_cast<std::size_t>(kind));
  return optional ? tr("%1 (optional)").arg(hint) : hint;
}

QString Words::order(Order order) {
  if (order == Order::unordered) {
    return tr("unordered");
  }
  return order == Order::keyed ? tr("keyed") : tr("ordered");
}

QString Words::orderExplained(Order order) {
  if (order == Order::unordered) {
    return tr("Oldest first. A stuck item is set aside.");
  }
  return order == Order::keyed
             ? tr("Strict order within each key. A stuck item holds back those of its key.")
             : tr("Strict order, with one worker. A stuck item holds back all that follow.");
}

QString Words::lastChange(const protocol::QueueStatus& queue, const Format& format, Instant now) {
  if (queue.state == MonitorState::blocked && !queue.blocker) {
    return tr("Blocked, because %1").arg(toQt(queue.why));
  }
  const bool halted = queue.state == MonitorState::stopped ||
                      queue.state == MonitorState::stopping || queue.state == MonitorState::failed;
  const QString when = format.moment(queue.since, now);
  QString change;
  if (queue.by.empty()) {
    change = (halted ? tr("Stopped since %1") : tr("Running since %1")).arg(when);
  } else {
    change = (halted ? tr("Stopped by %1 at %2") : tr("Initiated by %1 at %2"))
                 .arg(toQt(queue.by), when);
  }
  return queue.why.empty() ? change : tr("%1: %2").arg(change, toQt(queue.why));
}

QString Words::running(const LiveSite& site) {
  const auto& queues = site.status().queues;
  return tr("%1 of %2 running")
      .arg(site.format().count(std::ranges::count_if(queues, isAtWork)),
           site.format().count(std::ssize(queues)));
}

QString Words::name(const std::string& type, const std::string& key) {
  return tr("%1 %2", "a type and a key").arg(toQt(type), toQt(key));
}

}  // namespace daybook::console
