#pragma once

#include "engine/books/totals.h"
#include "engine/polling/link_definition.h"
#include "engine/protocol/links.h"

// A branch's control totals, held against what came from it.
namespace daybook::polling {

// By the day in which the branch posted them, and type.
using ArrivedTotals = std::map<std::pair<Date, std::string>, Tally>;
void addArrived(Database& db, std::string_view link, const ArrivedTotals& arrived);

// At a branch: its own transactions of a complete day, of the types that it sends.
std::string dayReportOf(Database& db, const Definitions& definitions, const LinkDefinition& link,
                        Date date);
// At the parent. Gives the report's date.
Date storeDayReport(Database& db, std::string_view link, std::string_view json);

protocol::BranchDay branchDayOf(Database& db, const Definitions& definitions,
                                const LinkDefinition& link, Date date);

}  // namespace daybook::polling
