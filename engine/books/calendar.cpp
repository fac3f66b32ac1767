#include "engine/books/calendar.h"

#include "engine/store/schema.h"

namespace daybook {

Calendar::Calendar(Store& store, Catalog& catalog) : catalog_(catalog) {
  store.writer.join(*this);
  catalog.onApply([this](Commit& commit, const Definitions& previous, auto& /*changes*/) {
    const SiteDefinition& site = catalog_.current()->site;
    if (previous.version == 0) {
      moveTo(commit, site.first_day.value_or(site.time_zone.dateAt(commit.now())));
    }
  });
}

void Calendar::checkNotAhead(Date own_date, Date current, const TimeZone& zone, Instant now) {
  if (own_date <= current) {
    return;
  }
  if (const Date tomorrow = zone.dateAt(now).plusDays(1); own_date > tomorrow) {
    fail(ErrorCode::invalid, "date: {} is later than tomorrow, {}", own_date.text(),
         tomorrow.text());
  }
}

Date Calendar::book(Commit& commit, Date own_date) {
  if (own_date == current_ || open_.contains(own_date)) {
    return own_date;
  }
  if (own_date < current_) {
    return current_;
  }
  checkNotAhead(own_date, current_, catalog_.current()->site.time_zone, commit.now());
  open(commit, own_date);
  return own_date;
}

void Calendar::moveTo(Commit& commit, Date date) {
  current_ = date;
  storeFact(commit.db(), "current_date", date);
  open(commit, date);
}

void Calendar::open(Commit& commit, Date date) {
  if (open_.insert(date).second) {
    commit.db().run("INSERT INTO daybook_days (date, state) VALUES (?, 'open')", date);
  }
}

void Calendar::setState(Commit& commit, Date date, DayState state) {
  commit.db().run("UPDATE daybook_days SET state = ? WHERE date = ?", state, date);
  if (state != DayState::open) {
    open_.erase(date);
  }
}

void Calendar::reload(Database& db) {
  current_ = currentDate(db);
  open_.clear();
  // Days end oldest first, so the open ones are the newest.
  for (Rows row = db.query("SELECT date, state FROM daybook_days ORDER BY date DESC");
       row.next() && row.get<DayState>(1) == DayState::open;) {
    open_.insert(row.get<Date>(0));
  }
}

Date currentDate(Database& db) {
  return storedFact<Date>(db, "current_date").value_or(Date());
}

std::optional<DayState> dayState(Database& db, Date date) {
  return db.value<DayState>("SELECT state FROM daybook_days WHERE date = ?", date);
}

}  // namespace daybook
