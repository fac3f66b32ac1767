#include "engine/days/timetable.h"

#include "engine/books/journal.h"
#include "engine/days/built_in_checks.h"
#include "engine/days/close_table.h"
#include "engine/queues/calls.h"
#include "engine/store/schema.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;

constexpr Duration glance = 500ms;
// Long enough for a restart, and far shorter than a night.
constexpr Duration lateness_allowed = 15min;
constexpr Duration longest_pause = 5min;
// A close that runs by itself needs a moment before it counts as missed.
constexpr Duration grace = 10s;

bool isOnTime(const Definitions& definitions, Date current, Instant now) {
  const std::optional<Instant> due = endTimeOf(definitions, current);
  return due && *due <= now && now <= *due + lateness_allowed;
}

// Only end_at leaves a day open behind the current one. One that was so in a restored backup has
// probably ended since, and is left to a person.
std::optional<Date> dayLeftOpen(Database& db) {
  const Date oldest = nextDayToEnd(db);
  if (oldest < storedFact<Date>(db, "restored_in_day")) {
    return std::nullopt;
  }
  return oldest < currentDate(db) && dayState(db, oldest) == DayState::open ? std::optional(oldest)
                                                                            : std::nullopt;
}

}  // namespace

Timetable::Timetable(Store& store, Catalog& catalog, Books& books, DayCheck& check)
    : store_(store), catalog_(catalog), books_(books), check_(check) {
  books.conditions.push_back(this);
}

void Timetable::start() {
  lookLater();
}

void Timetable::lookLater() {
  const std::lock_guard lock(mutex_);
  timer_ = store_.background.after(glance, [this] {
    try {
      look();
    } catch (const std::exception&) {
      // A fault of the store is reported where it is written, and nothing may end the looking.
      lookLater();
    }
  });
}

void Timetable::look() {
  const std::shared_ptr<const Definitions> definitions = catalog_.published();
  if (store_.closing || !definitions->part<DayDefinition>().end_at) {
    lookLater();
    return;
  }
  const Readers::Snapshot snapshot = store_.readers.snapshot();
  if (isOnTime(*definitions, currentDate(snapshot.db()), store_.clock.now())) {
    store_.writer.submit({.run = [this](Commit& commit) { moveOn(commit); },
                          .done = [this](const std::optional<Error>& /*error*/) { lookLater(); }});
    return;
  }
  const std::optional<Date> date = dayLeftOpen(snapshot.db());
  if (!date || std::chrono::steady_clock::now() < next_try_ ||
      !builtInFailures(snapshot.db(), *definitions, books_, *date).empty()) {
    lookLater();
    return;
  }
  check_.end({.date = date, .reason = "end_at"}, std::string(engine_actor),
             [this](const std::optional<Error>& /*error*/, const protocol::CheckResult& result) {
               refusals_ = result.ok ? 0 : refusals_ + 1;
               next_try_ = std::chrono::steady_clock::now() +
                           (result.ok ? 0ms : std::min(backOff(1s, refusals_), longest_pause));
               lookLater();
             });
}

void Timetable::moveOn(Commit& commit) {
  const Date date = books_.calendar.current();
  if (isOnTime(*catalog_.current(), date, commit.now())) {
    books_.calendar.moveTo(commit, date.plusDays(1));
    journal(commit, "moved the current date on from", fmt::format("day {}", date.text()), "end_at");
  }
}

std::vector<Finding> Timetable::alarms(Database& db, const Definitions& definitions,
                                       Instant now) const {
  const Close close = readClose(db, definitions, nextDayToEnd(db));
  const std::string date(close.date.text());
  if (close.state == DayState::complete_failed) {
    return {{"close_failed", date, fmt::format("The end of {} failed: {}", date, close.failure)}};
  }
  if (const std::optional<Instant> due = endTimeOf(definitions, close.date);
      close.state == DayState::open && due && now > *due + grace) {
    return {{"close_missed", date, fmt::format("{} should have ended, and is still open", date)}};
  }
  const Duration slow_after = definitions.part<DayDefinition>().slow_after;
  const auto lost = std::ranges::find(close.targets, TargetState::outcome_unknown, &Target::state);
  if (close.isUnderWay() && lost != close.targets.end()) {
    return {{"close_slow", date,
             fmt::format("The end of {} waits for {}, which may never answer", date, lost->name)}};
  }
  if (close.isUnderWay() && now - *close.started_at > slow_after) {
    return {
        {"close_slow", date,
         fmt::format("The end of {} has taken more than {}", date, describeDuration(slow_after))}};
  }
  return {};
}

}  // namespace daybook
