#pragma once

#include "engine/books/books.h"
#include "engine/protocol/days.h"

// What Daybook itself asks before a day ends. Any thread may call these, with any connection.
namespace daybook {

// All the totals of a day together.
struct DayTally {
  Tallies tallies;
  std::int64_t late = 0;
};
DayTally tallyOf(Database& db, Date date);

// What keeps the day's transactions from all posting by themselves.
std::vector<protocol::CheckFailure> drainFailures(Database& db, const Definitions& definitions,
                                                  Date date);

// Those, an earlier day that is not complete, and what the features' conditions find.
std::vector<protocol::CheckFailure> builtInFailures(Database& db, const Definitions& definitions,
                                                    const Books& books, Date date);

// The one failure that force does not pass over.
inline constexpr std::string_view earlier_day_check = "earlier_day";

}  // namespace daybook
