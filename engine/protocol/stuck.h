#pragma once

#include "engine/protocol/monitors.h"
#include "engine/protocol/transactions.h"

// Finding out why work is stuck, and trying a fix. monitors.h has the plain actions.
namespace daybook::protocol {

struct Cause {
  std::string cause;
  std::int64_t count = 0;
  Amount amount;
  // How many items wait behind these in a strict order.
  std::int64_t holding = 0;
  // These five are of its oldest item.
  StuckClass class_ = StuckClass::refused;
  std::string kind;
  std::string type;
  std::string queue;
  Instant since;
  bool several_types = false;
};
BOOST_DESCRIBE_STRUCT(Cause, (),
                      (cause, count, amount, holding, class_, kind, type, queue, since,
                       several_types))

struct ListCauses {
  static constexpr Route route{Method::get, "/v1/stuck/causes", Right::view,
                               "Sum up stuck items by cause, what holds up most first"};
  using Response = std::vector<Cause>;
  std::int64_t limit = 200;
};
BOOST_DESCRIBE_STRUCT(ListCauses, (), (limit))

struct StuckSelection {
  // All that match, to be confirmed and then acted on.
  std::vector<ItemId> ids;
  Amount amount;
  // The oldest of them, up to the limit.
  std::vector<ItemInfo> items;
};
BOOST_DESCRIBE_STRUCT(StuckSelection, (), (ids, amount, items))

struct SelectStuck {
  static constexpr Route route{Method::get, "/v1/stuck/selection", Right::view,
                               "Give the ids and the sum of all stuck items that match"};
  using Response = StuckSelection;
  std::optional<std::string> cause;
  // Text within the key, the type, the message or any value, in either case.
  std::optional<std::string> search;
  std::int64_t limit = 1;
};
BOOST_DESCRIBE_STRUCT(SelectStuck, (), (cause, search, limit))

struct StuckDetail : ItemInfo {
  std::string sender;
  // For a transaction.
  std::optional<std::string> program;
  std::int64_t holding = 0;
  RawJson data;
  // As it was sent, if it has been edited, and how often that was.
  std::optional<RawJson> original;
  std::int64_t edits = 0;
  std::vector<TimelineStep> timeline;
  // Why it cannot be edited, and why it has no dry run; nothing where it can.
  std::optional<std::string> no_edit;
  std::optional<std::string> no_dry_run;
};
BOOST_DESCRIBE_STRUCT(StuckDetail, (ItemInfo),
                      (sender, program, holding, data, original, edits, timeline, no_edit,
                       no_dry_run))

struct ShowStuck {
  static constexpr Route route{Method::get, "/v1/stuck/items/{id}", Right::view,
                               "Show a stuck item, with its data and each attempt"};
  using Response = StuckDetail;
  ItemId id{};
};
BOOST_DESCRIBE_STRUCT(ShowStuck, (), (id))

struct FieldEdit {
  std::string field;
  // In plain form. Empty text is NULL.
  std::string value;
  // From 1. A group of several lines needs it.
  std::optional<std::int64_t> line;
};
BOOST_DESCRIBE_STRUCT(FieldEdit, (), (field, value, line))

struct DryRun {
  bool ok = false;
  // Why it would be stuck again.
  std::string message;
  // With the edits.
  Amount amount;
  std::vector<AuditEntry> audit;
};
BOOST_DESCRIBE_STRUCT(DryRun, (), (ok, message, amount, audit))

struct TryStuck {
  static constexpr Route route{Method::post, "/v1/stuck/try", Right::support,
                               "Post a stuck transaction, edited or not, and take it all back"};
  using Response = DryRun;
  ItemId id{};
  std::vector<FieldEdit> edits;
};
BOOST_DESCRIBE_STRUCT(TryStuck, (), (id, edits))

struct TrialFailure {
  ItemId id{};
  std::string message;
};
BOOST_DESCRIBE_STRUCT(TrialFailure, (), (id, message))

struct Trial {
  std::vector<ItemId> would_post;
  std::vector<TrialFailure> would_fail;
  // Those that have no dry run or are no longer stuck, and those that the time did not reach.
  std::int64_t untried = 0;
};
BOOST_DESCRIBE_STRUCT(Trial, (), (would_post, would_fail, untried))

struct TrialOfStuck {
  static constexpr Route route{Method::post, "/v1/stuck/trial", Right::support,
                               "Post stuck transactions one after another, and take it all back"};
  using Response = Trial;
  std::vector<ItemId> ids;
  std::vector<FieldEdit> edits;
};
BOOST_DESCRIBE_STRUCT(TrialOfStuck, (), (ids, edits))

struct EditStuck {
  static constexpr Route route{Method::post, "/v1/stuck/edit", Right::support,
                               "Change fields of stuck transactions, and queue them again"};
  using Response = Mended;
  std::vector<ItemId> ids;
  std::vector<FieldEdit> edits;
  std::string reason;
  // A StuckDetail's `edits`. It is a conflict if somebody has edited the item since.
  std::optional<std::int64_t> seen_edits;
};
BOOST_DESCRIBE_STRUCT(EditStuck, (), (ids, edits, reason, seen_edits))

}  // namespace daybook::protocol
