#include "engine/polling/stream.h"

#include <algorithm>

namespace daybook::polling {
namespace {

void takeAcknowledgement(Stream& stream, const Envelope& envelope, bool in_own_log,
                         std::int64_t new_id, Stream::Effects& effects) {
  if (stream.restart.id != 0 && envelope.restart_seen != stream.restart.id) {
    // It speaks of the stream as it was before.
    return;
  }
  stream.restart = {};
  if (!in_own_log) {
    effects.lost_history = true;
    stream.restartFrom(stream.acknowledged, new_id);
    return;
  }
  stream.acknowledged = envelope.received;
  if (envelope.gap_at > stream.rewound_at || stream.sent.position < envelope.received.position) {
    stream.sent = envelope.received;
    stream.rewound_at = stream.number;
  }
}

}  // namespace

Envelope Stream::next(std::optional<Point> to, std::int64_t clock) {
  number = std::max(number + 1, clock);
  owes_answer = false;
  const std::optional<Point> from = to ? std::optional(std::exchange(sent, *to)) : std::nullopt;
  return {number, from, to, restart, seen, received, gap_at, restart_seen};
}

Stream::Effects Stream::take(const Envelope& envelope, bool in_own_log, std::int64_t new_id) {
  Effects effects{.fresh = envelope.number > seen};
  const Point was_sent = sent;
  number = std::max(number, envelope.seen);
  seen = std::max(seen, envelope.number);
  // A site whose numbers have gone back learns so from the answer.
  owes_answer = owes_answer || !effects.fresh;
  if (effects.fresh) {
    takeAcknowledgement(*this, envelope, in_own_log, new_id, effects);
  }
  if (effects.fresh && envelope.restart.id != 0) {
    owes_answer = true;
    if (std::exchange(restart_seen, envelope.restart.id) != envelope.restart.id) {
      received = envelope.restart.from;
    }
  }
  effects.moved = sent != was_sent || effects.lost_history;
  if (!envelope.from || !envelope.to) {
    return effects;
  }
  effects.take_segment = *envelope.from == received;
  // An empty segment that fits needs no answer, or the two would never fall silent.
  owes_answer = owes_answer || *envelope.to != received;
  if (effects.take_segment) {
    received = *envelope.to;
    gap_at = 0;
  } else if (effects.fresh) {
    gap_at = envelope.number;
  }
  return effects;
}

void Stream::restartFrom(Point from, std::int64_t new_id) {
  restart = {new_id, from};
  sent = acknowledged = from;
  rewound_at = number;
}

}  // namespace daybook::polling
