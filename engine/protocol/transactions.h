#pragma once

#include "engine/protocol/route.h"

// Submitting transactions, and finding them again.
namespace daybook::protocol {

// What became of a request or a file. Without a wait, the last three are as they stood at the
// acknowledgement.
struct Receipt {
  std::int64_t accepted = 0;
  std::int64_t duplicates = 0;
  // Never counts a duplicate that had posted before.
  std::int64_t posted = 0;
  // These two count duplicates as well, so that sending again hides no trouble.
  std::int64_t stuck = 0;
  std::int64_t waiting = 0;
};
BOOST_DESCRIBE_STRUCT(Receipt, (), (accepted, duplicates, posted, stuck, waiting))

BOOST_DEFINE_ENUM_CLASS(WaitFor, accepted, posted)

struct Submit {
  static constexpr Route route{Method::post, "/v1/transactions", Right::submit,
                               "Submit one transaction, an array or JSON Lines: all or none"};
  using Response = Receipt;
  WaitFor wait = WaitFor::accepted;
  std::string body;
};
BOOST_DESCRIBE_STRUCT(Submit, (), (wait))

struct TransactionSummary {
  ItemId id{};
  std::string type;
  std::string key;
  std::string origin;
  WorkState state = WorkState::waiting;
  // The day that it is booked to, and the date that it came with. They differ if it was late.
  Date date;
  Date own_date;
  Amount amount;
  std::int64_t lines = 1;
  Instant accepted_at;
  // When it was posted or discarded.
  std::optional<Instant> finished_at;
};
BOOST_DESCRIBE_STRUCT(TransactionSummary, (),
                      (id, type, key, origin, state, date, own_date, amount, lines, accepted_at,
                       finished_at))

// One changed record. The images are objects of the fields that changed, with money as strings.
struct AuditEntry {
  std::string master;
  RawJson key;
  ChangeKind operation = ChangeKind::alter;
  RawJson before;
  RawJson after;
};
BOOST_DESCRIBE_STRUCT(AuditEntry, (), (master, key, operation, before, after))

struct TimelineStep {
  Instant at;
  std::string what;
  // For a call to an outside program. It has no code if it crashed or timed out.
  std::optional<std::int64_t> took_us;
  std::optional<std::int64_t> code;
  std::optional<std::string> output;
};
BOOST_DESCRIBE_STRUCT(TimelineStep, (), (at, what, took_us, code, output))

struct TransactionDetail : TransactionSummary {
  std::string why;
  std::string sender;
  // An object, or for a group an array of them. Empty optional fields are null.
  RawJson data;
  std::vector<AuditEntry> audit;
  std::vector<TimelineStep> timeline;
};
BOOST_DESCRIBE_STRUCT(TransactionDetail, (TransactionSummary), (why, sender, data, audit, timeline))

struct ShowTransaction {
  static constexpr Route route{Method::get, "/v1/transactions/{type}/{key}", Right::own_results,
                               "Show a transaction in any state, with its audit trail"};
  using Response = TransactionDetail;
  std::string type;
  std::string key;
  std::optional<std::string> origin;
};
BOOST_DESCRIBE_STRUCT(ShowTransaction, (), (type, key, origin))

struct FindTransactions {
  static constexpr Route route{Method::get, "/v1/transactions", Right::view,
                               "Find transactions in any state by the start of their key"};
  using Response = std::vector<TransactionSummary>;
  std::string key;
  std::int64_t limit = 20;
};
BOOST_DESCRIBE_STRUCT(FindTransactions, (), (key, limit))

struct RegisterRow : TransactionSummary {
  LogPosition position{};
};
BOOST_DESCRIBE_STRUCT(RegisterRow, (TransactionSummary), (position))

// A search reads a bounded slice of the register, so a page may be short or empty and still have
// a `next`.
struct RegisterPage {
  std::vector<RegisterRow> rows;
  // Pass it as `before` or `after`, whichever way the request went, to go on.
  std::optional<LogPosition> next;
};
BOOST_DESCRIBE_STRUCT(RegisterPage, (), (rows, next))

struct ListRegister {
  static constexpr Route route{Method::get, "/v1/register", Right::view,
                               "Page through posted transactions, newest first"};
  using Response = RegisterPage;
  std::optional<LogPosition> before;
  // Goes the other way: the rows just after this position, oldest first.
  std::optional<LogPosition> after;
  std::optional<Date> date;
  std::optional<std::string> type;
  std::optional<std::string> origin;
  // Text within the key or any value, in either case.
  std::optional<std::string> search;
  std::int64_t limit = 200;
};
BOOST_DESCRIBE_STRUCT(ListRegister, (), (before, after, date, type, origin, search, limit))

}  // namespace daybook::protocol
