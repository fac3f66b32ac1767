#pragma once

#include "app/ctl/command.h"

// What --help prints, and the words that the manual page shares with it.
namespace daybook::ctl {

// `path` is the command as it is typed: "daybookctl stuck retry".
std::string helpText(const std::string& path, const Command& command);

// What follows the path: "[ID...] --reason TEXT [OPTIONS]".
std::string synopsis(const Command& command);
// "-s, --site SITE"
std::string label(const Parameter& parameter);
// Its help, with its choices and how often it is given.
std::string explanation(const Parameter& parameter);

}  // namespace daybook::ctl
