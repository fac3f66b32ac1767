#pragma once

#include "engine/programs/outside_program.h"
#include "engine/protocol/transactions.h"
#include "engine/store/commit.h"

// An item's history: its calls, its failures and what people did about them.
namespace daybook {

void addStep(Commit& commit, ItemId item, std::string_view what);
void addStep(Commit& commit, ItemId item, std::string_view what, const CallResult& call);

// Oldest first, and at most the last thousand.
std::vector<protocol::TimelineStep> stepsOf(Database& db, ItemId item);

}  // namespace daybook
