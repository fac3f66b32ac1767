#pragma once

#include "engine/protocol/scalars.h"

// The protocol of a link, as a state machine with no I/O. Each side sends its log in segments, and
// takes only the segment that follows what it has. Anything else is answered with "there is a gap",
// on which the sender goes back. So packets may be lost, repeated and reordered.
namespace daybook::polling {

using boost::describe::operators::operator==;

// A place in a site's log. The mark is a hash of the entry there, so a copy of the site that has
// since written other entries does not have the same points.
struct Point {
  std::int64_t position = 0;
  std::int64_t mark = 0;
};
BOOST_DESCRIBE_STRUCT(Point, (), (position, mark))

// An order to take the stream up again from an earlier point.
struct Restart {
  // 0 for none.
  std::int64_t id = 0;
  Point from;
};
BOOST_DESCRIBE_STRUCT(Restart, (), (id, from))

struct Envelope {
  std::int64_t number = 0;
  // The entries after `from` and up to `to` are in the packet. It has neither if it only
  // acknowledges.
  std::optional<Point> from;
  std::optional<Point> to;
  Restart restart;

  // Of the other direction: the highest number seen, what has been taken, the last packet that did
  // not fit, and the last restart obeyed.
  std::int64_t seen = 0;
  Point received;
  std::int64_t gap_at = 0;
  std::int64_t restart_seen = 0;
};
BOOST_DESCRIBE_STRUCT(Envelope, (),
                      (number, from, to, restart, seen, received, gap_at, restart_seen))

// One end of a link.
struct Stream {
  // The envelope for the next packet, with the segment up to `to` if that is given. Numbers keep up
  // with the clock, so that they mostly rise even across a restore.
  Envelope next(std::optional<Point> to, std::int64_t clock);

  struct Effects {
    // It is the newest so far, so what it says of its sender holds.
    bool fresh = false;
    bool take_segment = false;
    // `sent` has moved, so there may be something to send.
    bool moved = false;
    // The peer has entries from this site that its log does not have.
    bool lost_history = false;
  };
  // `in_own_log` is whether the envelope's `received` is a point of this site's log. `new_id` is
  // random.
  Effects take(const Envelope& envelope, bool in_own_log, std::int64_t new_id);

  // Sends all after `from` again. The peer knows what it has had, and takes nothing twice.
  void restartFrom(Point from, std::int64_t new_id);

  std::int64_t number = 0;
  Point sent;
  Point acknowledged;
  // Gaps that packets up to this one met have been seen to.
  std::int64_t rewound_at = 0;
  Restart restart;

  std::int64_t seen = 0;
  Point received;
  std::int64_t gap_at = 0;
  std::int64_t restart_seen = 0;
  bool owes_answer = false;
};
BOOST_DESCRIBE_STRUCT(Stream, (),
                      (number, sent, acknowledged, rewound_at, restart, seen, received, gap_at,
                       restart_seen, owes_answer))

}  // namespace daybook::polling
