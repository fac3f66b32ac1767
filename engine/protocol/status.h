#pragma once

#include "engine/protocol/monitors.h"
#include "engine/protocol/site.h"

// The site at a glance.
namespace daybook::protocol {

struct Counts {
  std::int64_t accepted = 0;
  std::int64_t posted = 0;
  std::int64_t waiting = 0;
  std::int64_t stuck = 0;
  std::int64_t discarded = 0;
  // What edits and hold-overs added to or took from what was accepted.
  std::int64_t adjusted = 0;
};
BOOST_DESCRIBE_STRUCT(Counts, (), (accepted, posted, waiting, stuck, discarded, adjusted))

struct Amounts {
  Amount accepted;
  Amount posted;
  Amount waiting;
  Amount stuck;
  Amount discarded;
  Amount adjusted;
};
BOOST_DESCRIBE_STRUCT(Amounts, (), (accepted, posted, waiting, stuck, discarded, adjusted))

struct DayStatus {
  Date date;
  DayState state = DayState::open;
  std::int64_t posted = 0;
  Amount amount;
};
BOOST_DESCRIBE_STRUCT(DayStatus, (), (date, state, posted, amount))

struct Status {
  std::string site;
  DayStatus day;
  std::vector<QueueStatus> queues;
  // Transactions since the site was created.
  Counts totals;
  Amounts amounts;
  // Nothing more can run until a person acts or something arrives.
  bool idle = true;
  // Why the store cannot be written. Work is paused, and resumes by itself.
  std::optional<std::string> fault;
  // The version of the definitions; when it changes, so may GetSite's answer.
  std::int64_t definitions = 0;
  // Rises with every commit of this engine that changes something.
  std::int64_t revision = 0;
  std::int64_t disk_free = 0;
  Instant now;
  EngineInfo engine;
};
BOOST_DESCRIBE_STRUCT(Status, (),
                      (site, day, queues, totals, amounts, idle, fault, definitions, revision,
                       disk_free, now, engine))

struct GetStatus {
  static constexpr Route route{Method::get, "/v1/status", Right::view,
                               "Give the day, each monitor and the totals"};
  using Response = Status;
};
BOOST_DESCRIBE_STRUCT(GetStatus, (), ())

struct Drain {
  static constexpr Route route{Method::post, "/v1/drain", Right::view,
                               "Wait until nothing more can run, or for 30 s at most"};
  using Response = Status;
  Duration timeout_ms = std::chrono::seconds(30);
};
BOOST_DESCRIBE_STRUCT(Drain, (), (timeout_ms))

struct DayTotals {
  Date date;
  std::string origin;
  std::string type;
  Counts counts;
  Amounts amounts;
};
BOOST_DESCRIBE_STRUCT(DayTotals, (), (date, origin, type, counts, amounts))

struct ListTotals {
  static constexpr Route route{Method::get, "/v1/totals", Right::view,
                               "Give the control totals by day, origin and type, newest day first"};
  using Response = std::vector<DayTotals>;
  std::optional<Date> date;
  std::int64_t limit = 1000;
};
BOOST_DESCRIBE_STRUCT(ListTotals, (), (date, limit))

}  // namespace daybook::protocol
