#include "engine/days/built_in_checks.h"

#include "engine/days/close_table.h"
#include "engine/queues/monitor.h"

namespace daybook {
namespace {

protocol::CheckFailure failureOf(std::string_view name, std::string subject, std::string message) {
  return {.name = std::string(name), .message = std::move(message), .subject = std::move(subject)};
}

// A stuck item of another day or kind, with one of this day's behind it.
std::optional<Item> holdsUp(Database& db, const Monitor& monitor, Date date) {
  if (monitor.count(ItemState::stuck) == 0 || monitor.count(ItemState::behind) == 0) {
    return std::nullopt;
  }
  const auto id = db.value<ItemId>(
      R"(SELECT id FROM daybook_items AS head INDEXED BY daybook_items_by_state
         WHERE queue = ?1 AND state = 'stuck' AND (date <> ?2 OR kind <> 'transaction')
           AND EXISTS (SELECT 1 FROM daybook_items INDEXED BY daybook_items_by_lane
                       WHERE queue = ?1 AND lane = head.lane AND date = ?2 AND kind = 'transaction'))",
      monitor.name(), date);
  return id ? findItemHead(db, *id) : std::nullopt;
}

}  // namespace

DayTally tallyOf(Database& db, Date date) {
  DayTally day;
  for (const TotalsRow& row : readTotals(db, date, date)) {
    day.tallies += row.tallies;
    day.late += row.late;
  }
  return day;
}

std::vector<protocol::CheckFailure> drainFailures(Database& db, const Definitions& definitions,
                                                  Date date) {
  std::map<std::string, Tallies> queues;
  for (const TotalsRow& row : readTotals(db, date, date)) {
    const TypeDefinition* type = findNamed(definitions.types, row.type);
    queues[type != nullptr ? type->queue : ""] += row.tallies;
  }
  std::vector<protocol::CheckFailure> failures;
  for (const auto& [name, tallies] : queues) {
    if (const Tally& stuck = tallies[Column::stuck]; stuck.count > 0) {
      failures.push_back(failureOf(
          "stuck", name,
          fmt::format("{} for {} {} {} stuck{}{}", counted(stuck.count, "transaction"),
                      amountOf(stuck.amount, definitions).text, definitions.site.currency,
                      stuck.count == 1 ? "is" : "are", name.empty() ? "" : " in ", name)));
    }
    const std::int64_t waiting = tallies[Column::waiting].count;
    const QueueDefinition* queue = findNamed(definitions.queues, name);
    const auto monitor = waiting > 0 && queue != nullptr ? readMonitor(db, *queue) : std::nullopt;
    if (!monitor) {
      continue;
    }
    if (const std::optional<Item> head = holdsUp(db, *monitor, date)) {
      failures.push_back(failureOf(
          "held_up", name,
          fmt::format("Transactions in {} wait behind {}, which is stuck", name, head->title())));
    }
    if (monitor->switch_state != Switch::on && !monitor->willRestart()) {
      failures.push_back(failureOf("monitor", name,
                                   fmt::format("The monitor {} is not running, with {} waiting",
                                               name, counted(waiting, "transaction"))));
    }
  }
  return failures;
}

std::vector<protocol::CheckFailure> builtInFailures(Database& db, const Definitions& definitions,
                                                    const Books& books, Date date) {
  std::vector<protocol::CheckFailure> failures = drainFailures(db, definitions, date);
  if (const Date oldest = nextDayToEnd(db); oldest < date) {
    failures.push_back(
        failureOf(earlier_day_check, std::string(oldest.text()),
                  fmt::format("An earlier day, {}, is not complete", oldest.text())));
  }
  for (const Condition* condition : books.conditions) {
    for (const Finding& finding : condition->stopsClose(db, definitions, date)) {
      failures.push_back(failureOf(finding.kind, finding.subject, finding.message));
    }
  }
  return failures;
}

}  // namespace daybook
