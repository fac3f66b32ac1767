#pragma once

#include "engine/protocol/status.h"
#include "engine/protocol/transactions.h"

// Business days, and the end of day.
namespace daybook::protocol {

BOOST_DEFINE_ENUM_CLASS(CloseMode, sync, async)
// `running` is a call in progress; `awaiting` has been taken, and will be answered later.
BOOST_DEFINE_ENUM_CLASS(TargetState, pending, running, awaiting, succeeded, failed, outcome_unknown,
                        waived)

struct CheckFailure {
  // A target's name, or what a built-in check found: "stuck", "held_up", "monitor", "earlier_day".
  std::string name;
  // A built-in check has 1, and a target that gave no answer has -1.
  std::int64_t code = 1;
  std::string message;
  bool is_target = false;
  // The queue, day, intake or link in which the fix lies.
  std::string subject;
};
BOOST_DESCRIBE_STRUCT(CheckFailure, (), (name, code, message, is_target, subject))

struct TargetInfo {
  std::string name;
  TargetState state = TargetState::pending;
  std::optional<std::int64_t> code;
  std::string message;
  // What a reply must name, once it has been sent to.
  std::string id;
  std::int64_t run = 0;
  bool idempotent = false;
  std::optional<Instant> sent_at;
  std::optional<Instant> answered_at;
  // The median of its last successes.
  std::optional<Duration> usual_ms;
};
BOOST_DESCRIBE_STRUCT(TargetInfo, (),
                      (name, state, code, message, id, run, idempotent, sent_at, answered_at,
                       usual_ms))

struct DaySummary {
  Date date;
  DayState state = DayState::open;
  std::int64_t posted = 0;
  Amount amount;
  std::int64_t late = 0;
  std::int64_t waiting = 0;
  std::int64_t stuck = 0;
  std::optional<std::string> seal;
  // Of the latest run of its close. There has been none while `run` is 0.
  std::int64_t run = 0;
  bool forced = false;
  std::string by;
  std::optional<Instant> started_at;
  std::optional<Instant> finished_at;
};
BOOST_DESCRIBE_STRUCT(DaySummary, (),
                      (date, state, posted, amount, late, waiting, stuck, seal, run, forced, by,
                       started_at, finished_at))

struct DayInfo : DaySummary {
  CloseMode mode = CloseMode::sync;
  std::vector<TargetInfo> targets;
  // When all of its transactions had posted.
  std::optional<Instant> drained_at;
  // Why it is complete_failed.
  std::string failure;
  // What would stop its close now: the built-in checks, and after EndDay the targets' too.
  std::vector<CheckFailure> failures;
  // From the targets' usual durations, while it is ending.
  std::optional<Duration> time_left_ms;
  // When [day] end_at comes for it.
  std::optional<Instant> ends_at;
  Date current;
  // The latest date that should have ended by now, and today on the site's calendar.
  Date last_due;
  Date today;
};
BOOST_DESCRIBE_STRUCT(DayInfo, (DaySummary),
                      (mode, targets, drained_at, failure, failures, time_left_ms, ends_at, current,
                       last_due, today))

struct ShowDay {
  static constexpr Route route{Method::get, "/v1/day", Right::view,
                               "Show a day: the current one, or the next to be ended"};
  using Response = DayInfo;
  std::optional<Date> date;
  // With no date: the oldest day that is not complete.
  bool next_to_end = false;
};
BOOST_DESCRIBE_STRUCT(ShowDay, (), (date, next_to_end))

struct ListDays {
  static constexpr Route route{Method::get, "/v1/days", Right::view, "List the days, newest first"};
  using Response = std::vector<DaySummary>;
  std::optional<Date> before;
  std::int64_t limit = 100;
};
BOOST_DESCRIBE_STRUCT(ListDays, (), (before, limit))

struct CheckResult {
  bool ok = false;
  Date date;
  std::vector<CheckFailure> failures;
};
BOOST_DESCRIBE_STRUCT(CheckResult, (), (ok, date, failures))

struct CheckDay {
  static constexpr Route route{Method::post, "/v1/day/check", Right::operate,
                               "Run the built-in checks and ask every target; changes nothing"};
  using Response = CheckResult;
  std::optional<Date> date;
};
BOOST_DESCRIBE_STRUCT(CheckDay, (), (date))

struct EndDay {
  static constexpr Route route{Method::post, "/v1/day/end", Right::supervise,
                               "Check a day and, if it passes, cut it off and begin to end it"};
  using Response = DayInfo;
  std::optional<Date> date;
  bool force = false;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(EndDay, (), (date, force, reason))

struct AwaitDay {
  static constexpr Route route{Method::post, "/v1/day/wait", Right::view,
                               "Wait up to 30 s until a day is no longer in the state given"};
  using Response = DayInfo;
  Date date;
  DayState state = DayState::complete_in_progress;
};
BOOST_DESCRIBE_STRUCT(AwaitDay, (), (date, state))

struct ReplyReceipt {
  // False for a second reply, or a failure of an earlier run, which is only recorded.
  bool counted = false;
  Date date;
  DayState state = DayState::open;
};
BOOST_DESCRIBE_STRUCT(ReplyReceipt, (), (counted, date, state))

struct ReplyToDay {
  static constexpr Route route{Method::post, "/v1/day/replies", Right::submit,
                               "Give a target's answer to an execute message"};
  using Response = ReplyReceipt;
  std::string id;
  std::int64_t run = 0;
  std::optional<std::int64_t> code;
  std::optional<std::string> message;
};
BOOST_DESCRIBE_STRUCT(ReplyToDay, (), (id, run, code, message))

BOOST_DEFINE_ENUM_CLASS(TargetDecision, retry, done, waive)

struct DecideTarget {
  static constexpr Route route{Method::post, "/v1/day/targets/{name}", Right::supervise,
                               "Say retry, done or waive of a target of the day that is ending"};
  using Response = DayInfo;
  std::string name;
  std::optional<TargetDecision> decision;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(DecideTarget, (), (name, decision, reason))

struct StopWaiting {
  static constexpr Route route{Method::post, "/v1/day/stop-waiting", Right::supervise,
                               "Fail the day that is ending, and end its running targets"};
  using Response = DayInfo;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(StopWaiting, (), (reason))

struct ReportedItem {
  std::string type;
  std::string key;
  std::string origin;
  Date own_date;
  Amount amount;
};
BOOST_DESCRIBE_STRUCT(ReportedItem, (), (type, key, origin, own_date, amount))

// Each list of items has its first 10,000; the counts are whole.
struct DayReport : DayInfo {
  std::string site;
  std::string site_name;
  std::string currency;
  std::string time_zone;
  std::optional<std::string> previous_seal;
  std::vector<DayTotals> totals;
  std::int64_t discarded = 0;
  std::int64_t held_over = 0;
  std::vector<ReportedItem> late_items;
  std::vector<ReportedItem> discarded_items;
  std::vector<ReportedItem> held_over_items;
  // Oldest first.
  std::vector<JournalEntry> actions;
};
BOOST_DESCRIBE_STRUCT(DayReport, (DayInfo),
                      (site, site_name, currency, time_zone, previous_seal, totals, discarded,
                       held_over, late_items, discarded_items, held_over_items, actions))

struct ReportDay {
  static constexpr Route route{Method::get, "/v1/days/{date}", Right::view, "Give a day's report"};
  using Response = DayReport;
  Date date;
};
BOOST_DESCRIBE_STRUCT(ReportDay, (), (date))

}  // namespace daybook::protocol
