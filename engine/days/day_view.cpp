#include "engine/days/day_view.h"

#include "engine/books/archives.h"
#include "engine/books/tally_views.h"
#include "engine/days/built_in_checks.h"
#include "engine/days/close_table.h"
#include "engine/days/seal.h"

namespace daybook {
namespace {

constexpr std::int64_t items_listed = 10'000;

protocol::DaySummary summaryOfDay(const Reading& reading, const Close& close) {
  const DayTally day = tallyOf(reading.db, close.date);
  return {.date = close.date,
          .state = close.state,
          .posted = day.tallies[Column::posted].count,
          .amount = amountOf(day.tallies[Column::posted].amount, reading.definitions),
          .late = day.late,
          .waiting = day.tallies[Column::waiting].count,
          .stuck = day.tallies[Column::stuck].count,
          .seal = close.seal,
          .run = close.run,
          .forced = close.forced,
          .by = close.actor,
          .started_at = close.started_at,
          .finished_at = close.finished_at};
}

std::optional<Duration> usualDuration(Database& db, const std::string& target, Date before) {
  std::vector<Duration> took;
  for (Rows row = db.query(
           "SELECT max(0, answered_at - sent_at) FROM daybook_targets "
           "WHERE date < ? AND date >= ? AND name = ? AND code = 0 ORDER BY date DESC LIMIT 9",
           before, before.plusDays(-60), target);
       row.next();) {
    took.push_back(row.get<Duration>(0));
  }
  std::ranges::sort(took);
  return took.empty() ? std::nullopt : std::optional(took[took.size() / 2]);
}

// Nothing unless every target that is left has a usual duration.
std::optional<Duration> timeLeft(const protocol::DayInfo& day, Instant now) {
  Duration left{};
  for (const protocol::TargetInfo& target : day.targets) {
    if (target.state == TargetState::succeeded || target.state == TargetState::waived) {
      continue;
    }
    if (!target.usual_ms) {
      return std::nullopt;
    }
    const Duration spent =
        target.state == TargetState::pending ? Duration() : now - *target.sent_at;
    const Duration own = std::max(Duration(), *target.usual_ms - spent);
    left = day.mode == CloseMode::sync ? left + own : std::max(left, own);
  }
  return left;
}

std::vector<protocol::ReportedItem> reportedItems(Rows row, const Definitions& definitions) {
  std::vector<protocol::ReportedItem> items;
  while (row.next()) {
    protocol::ReportedItem& item = items.emplace_back();
    row.into(item.type, item.key, item.origin, item.own_date);
    item.amount = amountOf(row.get<std::int64_t>(4), definitions);
  }
  return items;
}

// The search ends with the last of the `count` that there are.
std::vector<protocol::ReportedItem> loggedItems(const Reading& reading, Date date,
                                                LogEntryKind kind, std::int64_t count) {
  Rows span = reading.db.query(
      "SELECT min(first_position), max(last_position) FROM daybook_totals WHERE date = ?", date);
  span.next();
  const std::int64_t wanted = std::min(count, items_listed);
  std::vector<protocol::ReportedItem> items;
  const auto read = [&](Database& holder, std::int64_t first, std::int64_t last) {
    std::ranges::move(
        reportedItems(holder.query(R"(SELECT type, key, origin, own_date, amount FROM daybook_log
                                      WHERE position BETWEEN ? AND ? AND entry = ? AND date = ?
                                        AND (entry = 'discarded' OR own_date < date) LIMIT ?)",
                                   first, last, kind, date, wanted - std::ssize(items)),
                      reading.definitions),
        std::back_inserter(items));
    return std::ssize(items) < wanted;
  };
  if (wanted > 0) {
    readLog(reading.db, span.get<std::int64_t>(0), span.get<std::int64_t>(1), read);
  }
  return items;
}

}  // namespace

protocol::DayInfo describeDay(const Reading& reading, const Books& books, Date date) {
  const Definitions& definitions = reading.definitions;
  const Close close = readClose(reading.db, definitions, date);
  protocol::DayInfo day{summaryOfDay(reading, close), close.mode};
  for (const Target& it : close.run > 0 ? close.targets : definedTargets(definitions)) {
    day.targets.push_back({it.name, it.state, it.code, it.message, it.message_id, it.run,
                           it.idempotent, it.sent_at, it.answered_at,
                           usualDuration(reading.db, it.name, date)});
  }
  day.drained_at = close.drained_at;
  day.failure = close.failure;
  if (close.isUnderWay()) {
    day.time_left_ms = timeLeft(day, reading.now);
  } else if (close.state != DayState::complete) {
    day.failures = builtInFailures(reading.db, definitions, books, date);
  }
  day.ends_at = endTimeOf(definitions, date);
  day.current = currentDate(reading.db);
  day.last_due = lastDueDate(definitions, reading.now);
  day.today = definitions.site.time_zone.dateAt(reading.now);
  return day;
}

std::vector<protocol::DaySummary> listDays(const protocol::ListDays& request,
                                           const Reading& reading) {
  std::vector<protocol::DaySummary> days;
  for (Rows row = reading.db.query(
           "SELECT date FROM daybook_days WHERE date < ? ORDER BY date DESC LIMIT ?",
           request.before.value_or(lastPossibleDate()), pageSize(request.limit));
       row.next();) {
    days.push_back(
        summaryOfDay(reading, readClose(reading.db, reading.definitions, row.get<Date>(0))));
  }
  return days;
}

protocol::DayReport reportDay(const Reading& reading, const Books& books, Date date) {
  Database& db = reading.db;
  const SiteDefinition& site = reading.definitions.site;
  protocol::DayReport report{describeDay(reading, books, date),
                             site.id,
                             site.name,
                             site.currency,
                             site.time_zone.name(),
                             sealBefore(db, date)};
  for (const TotalsRow& row : readTotals(db, date, date)) {
    report.totals.push_back(dayTotalsOf(row, reading.definitions));
    report.discarded += row.tallies[Column::discarded].count;
  }
  report.held_over =
      *db.value<std::int64_t>("SELECT count(*) FROM daybook_held_over WHERE date = ?", date);
  report.late_items = loggedItems(reading, date, LogEntryKind::posted, report.late);
  report.discarded_items = loggedItems(reading, date, LogEntryKind::discarded, report.discarded);
  report.held_over_items = reportedItems(db.query("SELECT type, key, origin, own_date, amount FROM "
                                                  "daybook_held_over WHERE date = ? LIMIT ?",
                                                  date, items_listed),
                                         reading.definitions);
  for (Rows row = db.query("SELECT * FROM daybook_journal WHERE subject = ? ORDER BY id LIMIT ?",
                           fmt::format("day {}", date.text()), items_listed);
       row.next();) {
    protocol::JournalEntry& entry = report.actions.emplace_back();
    row.into(entry.id, entry.at, entry.actor, entry.action, entry.subject, entry.detail);
  }
  return report;
}

}  // namespace daybook
