#pragma once

#include "app/ctl/arguments.h"
#include "app/ctl/command.h"
#include "engine/protocol/files.h"

// What the commands that read a user's file have in common.
namespace daybook::ctl {

Parameter encodingOption();
Parameter decimalMarkOption();
// Those two, --date-order, and the three that say where keys come from.
Parameters transactionFileOptions();
protocol::FileOptions readTransactionFileOptions(const Arguments& arguments);

// A line, or nothing if there are none.
std::string ignoredColumnsNote(const std::vector<std::string>& columns);

}  // namespace daybook::ctl
