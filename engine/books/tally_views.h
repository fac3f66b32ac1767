#pragma once

#include "engine/books/totals.h"
#include "engine/protocol/status.h"

// Totals as the protocol gives them.
namespace daybook {

protocol::Counts countsOf(const Tallies& tallies);
protocol::Amounts amountsOf(const Tallies& tallies, const Definitions& definitions);
protocol::DayTotals dayTotalsOf(const TotalsRow& row, const Definitions& definitions);

}  // namespace daybook
