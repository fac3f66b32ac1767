#pragma once

#include "app/ctl/arguments.h"
#include "app/ctl/command.h"
#include "engine/protocol/files.h"

// The options of the commands that read a user's file.
namespace daybook::ctl {

// --encoding, --decimal-mark and --date-order, after the command's own parameters.
std::vector<Parameter> withReadingOptions(std::vector<Parameter> parameters);
protocol::FileOptions readingOptions(const Arguments& arguments);

// --key, --group-by and --batch.
std::vector<Parameter> withKeyOptions(std::vector<Parameter> parameters);
void readKeyOptions(const Arguments& arguments, protocol::FileOptions& options);

}  // namespace daybook::ctl
