#pragma once

#include "engine/protocol/monitors.h"

// Polling: the links between a site, its parent and its branches.
namespace daybook::protocol {

// How a site stands, as each of its packets tells.
struct SiteReport {
  // The oldest day that is not complete.
  Date date;
  DayState state = DayState::open;
  std::int64_t stuck = 0;
  // Only a branch tells these, and only the first few.
  std::vector<std::string> alarms;
};
BOOST_DESCRIBE_STRUCT(SiteReport, (), (date, state, stuck, alarms))

// Entries of the log, since the link was defined.
struct LinkCounts {
  // What the send filter has looked at: logged = filtered + sent.
  std::int64_t logged = 0;
  std::int64_t filtered = 0;
  std::int64_t sent = 0;
  std::int64_t acknowledged = 0;
  // received = dropped + applied + waiting, and what is or was stuck.
  std::int64_t received = 0;
  std::int64_t dropped = 0;
  std::int64_t applied = 0;
  std::int64_t waiting = 0;
};
BOOST_DESCRIBE_STRUCT(LinkCounts, (),
                      (logged, filtered, sent, acknowledged, received, dropped, applied, waiting))

struct LinkStatus {
  // The peer's site id.
  std::string name;
  bool is_parent = false;
  // "url", "folder", "broker", or "dials in".
  std::string carrier;
  LinkCounts counts;
  std::optional<Instant> heard_at;
  // When the oldest entry that the peer has not acknowledged was logged.
  std::optional<Instant> behind_since;
  std::optional<SiteReport> peer;
  // Why the last exchange failed.
  std::optional<std::string> fault;
  // This site, or the peer, is a restored or cloned copy that has not recovered.
  bool lost_history = false;
  bool peer_lost_history = false;
  // Whether a comparison awaits the peer's answer, and what the last ones found.
  bool comparing = false;
  std::int64_t differences = 0;
};
BOOST_DESCRIBE_STRUCT(LinkStatus, (),
                      (name, is_parent, carrier, counts, heard_at, behind_since, peer, fault,
                       lost_history, peer_lost_history, comparing, differences))

struct ListLinks {
  static constexpr Route route{Method::get, "/v1/links", Right::view,
                               "Give each link's stages, its lag and the peer's state"};
  using Response = std::vector<LinkStatus>;
  std::optional<std::string> name;
};
BOOST_DESCRIBE_STRUCT(ListLinks, (), (name))

struct Poll {
  static constexpr Route route{Method::post, "/v1/poll", Right::operate,
                               "Exchange once with each peer, or with one, and work what came"};
  using Response = std::vector<LinkStatus>;
  std::optional<std::string> name;
};
BOOST_DESCRIBE_STRUCT(Poll, (), (name))

struct Loaded {
  std::int64_t records = 0;
};
BOOST_DESCRIBE_STRUCT(Loaded, (), (records))

struct LoadLink {
  static constexpr Route route{Method::post, "/v1/links/{name}/load", Right::support,
                               "Send the peer this site's master records"};
  using Response = Loaded;
  std::string name;
  // Only those in which the last comparison found the two to differ.
  bool differences = false;
};
BOOST_DESCRIBE_STRUCT(LoadLink, (), (name, differences))

struct CompareLink {
  static constexpr Route route{Method::post, "/v1/links/{name}/compare", Right::operate,
                               "Ask the peer for its master records, to compare them"};
  using Response = Done;
  std::string name;
};
BOOST_DESCRIBE_STRUCT(CompareLink, (), (name))

struct Difference {
  // A master file, or "day 2026-03-02" for the transactions of a day whose totals differ.
  std::string subject;
  std::string key;
  // A record's shared fields, or a transaction's amount; null where a site lacks it.
  RawJson ours;
  RawJson theirs;
};
BOOST_DESCRIBE_STRUCT(Difference, (), (subject, key, ours, theirs))

struct ListDifferences {
  static constexpr Route route{Method::get, "/v1/links/{name}/differences", Right::view,
                               "List the records and transactions in which two sites differ"};
  using Response = std::vector<Difference>;
  std::string name;
  std::int64_t limit = 1000;
};
BOOST_DESCRIBE_STRUCT(ListDifferences, (), (name, limit))

struct RecoverLink {
  static constexpr Route route{Method::post, "/v1/links/{name}/recover", Right::support,
                               "After a restore, take back from the parent what was sent and lost"};
  using Response = Done;
  std::string name;
};
BOOST_DESCRIBE_STRUCT(RecoverLink, (), (name))

// A branch's day, as it reported it and as it arrived, of the types that both filters pass.
struct BranchDay {
  std::string name;
  bool must_report = false;
  bool reported = false;
  bool agrees = false;
  std::int64_t reported_count = 0;
  Amount reported_amount;
  std::int64_t received_count = 0;
  Amount received_amount;
};
BOOST_DESCRIBE_STRUCT(BranchDay, (),
                      (name, must_report, reported, agrees, reported_count, reported_amount,
                       received_count, received_amount))

struct ListBranchDays {
  static constexpr Route route{Method::get, "/v1/branches/{date}", Right::view,
                               "Hold each branch's control totals against what came from it"};
  using Response = std::vector<BranchDay>;
  Date date;
};
BOOST_DESCRIBE_STRUCT(ListBranchDays, (), (date))

// Each is an object of fields, or null where there is no record. For a transaction whose key is
// taken, `theirs` and `ours` are the two sets of data.
struct Conflict {
  RawJson before;
  RawJson theirs;
  RawJson ours;
};
BOOST_DESCRIBE_STRUCT(Conflict, (), (before, theirs, ours))

struct ShowConflict {
  static constexpr Route route{
      Method::get, "/v1/conflicts/{id}", Right::view,
      "Show a stuck change: as it was, as they made it, and as it is here"};
  using Response = Conflict;
  ItemId id{};
};
BOOST_DESCRIBE_STRUCT(ShowConflict, (), (id))

BOOST_DEFINE_ENUM_CLASS(Side, theirs, ours)

struct ResolveConflict {
  static constexpr Route route{Method::post, "/v1/conflicts/{id}/resolve", Right::support,
                               "Settle a conflict; both sites then have the same"};
  using Response = Mended;
  ItemId id{};
  std::optional<Side> take;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(ResolveConflict, (), (id, take, reason))

struct ExchangePackets {
  static constexpr Route route{Method::post, "/v1/links/{name}/packets", Right::none,
                               "For a peer that dials in: its sealed packet, answered by one"};
  static constexpr std::string_view media_type = "application/octet-stream";
  static constexpr std::size_t body_bytes = std::size_t{8} << 20U;
  using Response = Done;
  std::string name;
  std::string body;
};
BOOST_DESCRIBE_STRUCT(ExchangePackets, (), (name))

}  // namespace daybook::protocol
