#pragma once

#include "engine/store/store.h"

namespace daybook {

// `maintained` is file maintenance; `scripted` is what any other program than a posting one did to
// the master files. A `remote_event` waits for a link: its type is the event's name, its key the
// site that it is for, and its data the event.
// `to_site` is something that polling has to tell the site whose id is its key.
BOOST_DEFINE_ENUM_CLASS(LogEntryKind, posted, discarded, maintained, scripted, remote_event,
                        to_site)

// What the books know of a transaction. It owns none of its text.
struct Booking {
  ItemId id{};
  std::string_view type;
  std::string_view key;
  std::string_view origin;
  Date date;
  Date own_date;
  Money amount;
  std::int64_t lines = 1;
  std::string_view sender;
  Instant accepted_at;
  std::string_view data;
};

struct LogRow {
  LogPosition position{};
  LogEntryKind kind = LogEntryKind::posted;
  Booking entry;
  Instant logged_at;
  std::string_view audit;
};

// From a row of `SELECT * FROM daybook_log`, and valid as long as that is.
LogRow logRowFrom(const Rows& stored);

// The one record of all that was done to the master files, in the order in which it was done. It
// also gives out the ids, because its last row usually tells the next. For the writer.
class Log final : public Participant {
 public:
  explicit Log(Store& store) { store.writer.join(*this); }

  ItemId newId() { return ItemId{++last_id_}; }
  // What newId will give.
  ItemId nextId() const { return ItemId{last_id_ + 1}; }
  LogPosition nextPosition() const { return LogPosition{last_position_ + 1}; }

  // An id of 0 is stored as none.
  LogPosition append(Commit& commit, LogEntryKind kind, const Booking& entry,
                     std::string_view audit);

  // A name for something that leaves the site, such as a call, which no other site and no
  // restored copy of this one gives.
  std::string outgoingId(std::string_view site, std::string_view local_name) const;

  void reload(Database& db) override;
  void flush(Commit& commit) override;

 private:
  std::int64_t last_position_ = 0;
  std::int64_t last_id_ = 0;
  // The two places from which the last id is recovered.
  std::int64_t stored_id_ = 0;
  std::int64_t logged_id_ = 0;
  std::string epoch_;
  bool epoch_stored_ = false;
};

}  // namespace daybook
