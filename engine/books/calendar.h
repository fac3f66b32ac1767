#pragma once

#include <set>

#include "engine/definitions/catalog.h"

namespace daybook {

// Which business days there are, and which is the current one. For the writer.
class Calendar final : public Participant {
 public:
  Calendar(Store& store, Catalog& catalog);

  Date current() const { return current_; }
  // The day that a transaction with this date of its own goes to. A later date opens its day.
  Date book(Commit& commit, Date own_date);
  // Any thread. Throws if no transaction may have that date yet.
  static void checkNotAhead(Date own_date, Date current, const TimeZone& zone, Instant now);

  // Makes a later date the current one, and opens it.
  void moveTo(Commit& commit, Date date);
  void setState(Commit& commit, Date date, DayState state);

  // Under the writer's viewLock.
  Date publishedDate() const { return published_; }

  void reload(Database& db) override;
  void publish() override { published_ = current_; }

 private:
  void open(Commit& commit, Date date);

  const Catalog& catalog_;
  Date current_;
  std::set<Date> open_;
  Date published_;
};

// For readers.
Date currentDate(Database& db);
std::optional<DayState> dayState(Database& db, Date date);

}  // namespace daybook
