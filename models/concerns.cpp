#include "models/concerns.h"

#include "models/strings.h"
#include "models/words.h"

namespace daybook::console {

std::vector<Concern> Concerns::of(const protocol::Status& status, const Format& format,
                                  const RemedyFor& initiate) {
  std::vector<Concern> found;
  if (status.fault) {
    found.push_back(
        {Tone::danger, tr("The store"),
         tr("cannot be written, so work is paused until it can: %1").arg(toQt(*status.fault))});
  }
  const auto add_each = [&](Tone tone, const RemedyFor& remedy, const auto& predicate_of) {
    for (const protocol::QueueStatus& queue : status.queues) {
      if (const QString predicate = predicate_of(queue); !predicate.isEmpty()) {
        found.push_back({tone, toQt(queue.name), predicate,
                         Place{PageId::monitors, {toQt(queue.name)}},
                         remedy ? std::optional(remedy(queue.name)) : std::nullopt});
      }
    }
  };
  const auto is_blocked = [](const protocol::QueueStatus& queue) {
    return queue.state == MonitorState::blocked && queue.blocker;
  };
  add_each(Tone::danger, initiate, [&](const protocol::QueueStatus& queue) {
    return queue.state == MonitorState::failed ? tr("has failed: %1").arg(toQt(queue.why))
                                               : QString();
  });
  add_each(Tone::danger, {}, [&](const protocol::QueueStatus& queue) {
    return is_blocked(queue) ? blockage(*queue.blocker, format, status.now) : QString();
  });
  add_each(Tone::warning, initiate, [&](const protocol::QueueStatus& queue) {
    return queue.state == MonitorState::stopped && queue.depth > 0
               ? backlog(queue, format, status.now)
               : QString();
  });
  add_each(Tone::warning, {}, [&](const protocol::QueueStatus& queue) {
    return queue.stuck > 0 && !is_blocked(queue)
               ? format.counted(queue.stuck, tr("has %1 stuck item, which needs a person."),
                                tr("has %1 stuck items, which need a person."))
               : QString();
  });
  return found;
}

bool Concerns::heldUp(const protocol::QueueStatus& queue) {
  return queue.depth > 0 &&
         (queue.state == MonitorState::stopped || queue.state == MonitorState::blocked ||
          queue.state == MonitorState::failed);
}

QString Concerns::blockage(const protocol::Blocker& blocker, const Format& format, Instant now) {
  return tr("has been blocked by %1 for %2; %3 behind it.")
      .arg(Words::name(blocker.type, blocker.key), Format::age(now - blocker.since),
           format.counted(blocker.held, tr("%1 waits"), tr("%1 wait")));
}

QString Concerns::backlog(const protocol::QueueStatus& queue, const Format& format, Instant now) {
  return tr("is stopped with %1 waiting, the oldest for %2.")
      .arg(format.counted(queue.depth, tr("%1 item"), tr("%1 items")),
           Format::age(now - queue.oldest.value_or(now)));
}

}  // namespace daybook::console
