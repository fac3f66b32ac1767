#include "engine/days/close_table.h"

#include "engine/books/calendar.h"
#include "engine/protocol/codec.h"

namespace daybook {
namespace {

void addWhatIsDefined(Target& target, const Definitions& definitions) {
  const ProgramDefinition* program = programOfTarget(definitions, target.name);
  target.idempotent = program != nullptr && program->idempotent;
  target.transactional = target.result || (program != nullptr && program->kind == ProgramKind::sql);
}

}  // namespace

Close readClose(Database& db, const Definitions& definitions, Date date) {
  const std::optional<DayState> state = dayState(db, date);
  if (!state) {
    fail(ErrorCode::not_found, "{} is not a business day of this site; the next to end is {}",
         date.text(), nextDayToEnd(db).text());
  }
  Close close{.date = date, .state = *state, .mode = definitions.part<DayDefinition>().mode};
  if (Rows row = db.query("SELECT * FROM daybook_closes WHERE date = ?", date); row.next()) {
    row.into(close.date, close.run, close.mode, close.forced, close.actor, close.started_at,
             close.drained_at, close.finished_at, close.failure, close.seal);
  }
  for (Rows row =
           db.query("SELECT name, message_id, state, run, answered_runs, code, message, result, "
                    "sent_at, answered_at FROM daybook_targets WHERE date = ? ORDER BY place",
                    date);
       row.next();) {
    Target& it = close.targets.emplace_back();
    std::string_view answered;
    row.into(it.name, it.message_id, it.state, it.run, answered, it.code, it.message, it.result,
             it.sent_at, it.answered_at);
    it.answered_runs = protocol::fromJson<std::vector<std::int64_t>>(answered);
    addWhatIsDefined(it, definitions);
  }
  return close;
}

void writeClose(Database& db, const Close& close) {
  db.run("REPLACE INTO daybook_closes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", close.date, close.run,
         close.mode, close.forced, close.actor, close.started_at, close.drained_at,
         close.finished_at, close.failure, close.seal);
  db.run("DELETE FROM daybook_targets WHERE date = ?", close.date);
  int place = 0;
  for (const Target& it : close.targets) {
    db.run("INSERT INTO daybook_targets VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", close.date,
           ++place, it.name, it.message_id, it.state, it.run, protocol::toJson(it.answered_runs),
           it.code, it.message, it.result, it.sent_at, it.answered_at);
  }
}

Date nextDayToEnd(Database& db) {
  Date oldest = currentDate(db);
  for (Rows row = db.query("SELECT date, state FROM daybook_days ORDER BY date DESC");
       row.next() && row.get<DayState>(1) != DayState::complete;) {
    oldest = row.get<Date>(0);
  }
  return oldest;
}

std::vector<Target> definedTargets(const Definitions& definitions) {
  std::vector<Target> targets;
  for (const TargetDefinition& defined : definitions.part<DayDefinition>().targets) {
    addWhatIsDefined(targets.emplace_back(Target{defined.name}), definitions);
  }
  return targets;
}

}  // namespace daybook
