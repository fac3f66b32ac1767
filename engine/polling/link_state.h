#pragma once

#include "engine/polling/stream.h"
#include "engine/protocol/links.h"
#include "engine/store/database.h"

namespace daybook::polling {

// All that is stored of one link.
struct LinkState {
  Stream stream;
  // The log up to here is older than the link.
  std::int64_t start = 0;
  // Nothing after stream.sent and up to here passes the filter.
  std::int64_t scanned = 0;
  // Entries up to here are in the counts.
  std::int64_t counted = 0;
  // The peer's own transactions go back to it up to here, because it lost them.
  std::int64_t returning_until = 0;
  protocol::LinkCounts counts;

  Instant defined_at;
  std::optional<Instant> heard_at;
  std::optional<protocol::SiteReport> peer;

  // Not 0 from when this site finds that it lost history until it has recovered. It lost nothing
  // of the days before the date.
  std::int64_t lost_history = 0;
  std::optional<Date> lost_since;
  // The peer's, and the last of those that has been dealt with.
  std::int64_t peer_lost_history = 0;
  std::int64_t peer_recovered = 0;

  // Transactions from this link with ids in this span may still be queued.
  ItemId first_queued{};
  ItemId last_queued{};
  // The subjects whose listing has been asked for, and has not yet been compared.
  std::vector<std::string> comparing;
};
BOOST_DESCRIBE_STRUCT(LinkState, (),
                      (stream, start, scanned, counted, returning_until, counts, defined_at,
                       heard_at, peer, lost_history, lost_since, peer_lost_history, peer_recovered,
                       first_queued, last_queued, comparing))

std::optional<LinkState> findLinkState(Database& db, std::string_view link);
// Throws if the link has been removed.
LinkState readLinkState(Database& db, std::string_view link);
void writeLinkState(Database& db, std::string_view link, const LinkState& state);

// Whether this is the first time that the link has brought something with this mark.
bool isFirstTime(Database& db, std::string_view link, std::int64_t mark);

// The point at a position of this site's log, if there is an entry there. 0 is its start.
std::optional<Point> pointAt(Database& db, std::int64_t position);
std::int64_t markOf(std::string_view text);
// Positive.
std::int64_t randomId();

}  // namespace daybook::polling
