#pragma once

#include "app/ctl/arguments.h"
#include "app/ctl/command.h"

namespace daybook::ctl {

struct CommandLine {
  // Null after --help or --version, whose answer is then in `report`.
  Report (*run)(Invocation&) = nullptr;
  Report report;
  // The command's own, and those that every command takes.
  Arguments arguments;
};

// `words` are those after the program's name. Wrong usage is an Error.
CommandLine parseCommandLine(std::vector<std::string> words);

}  // namespace daybook::ctl
