#pragma once

#include <string>
#include <vector>

// How a command is declared. Only command_line.cpp knows the parser behind this.
namespace daybook::ctl {

class Invocation;

// What a command has to tell.
struct Report {
  // Printed with --json. Left empty only by a command that has printed its value already.
  std::string json;
  // Printed otherwise. Users' text in it must have passed through printable() or a Table.
  std::string text;
  // Why the exit status is 1, for stderr. Empty if all went well.
  std::string trouble;
};

enum class Occurs { optional, required, repeated };

struct Parameter {
  // "FILE" is positional, "--wait" a flag, and "--type TYPE" an option with a value.
  std::string spelling;
  std::string help;
  Occurs occurs = Occurs::optional;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  Report (*run)(Invocation&) = nullptr;
  // A group, such as `stuck`, has these in place of parameters and a function.
  std::vector<Command> subcommands;
};

inline Command group(std::string name, std::string summary, std::vector<Command> subcommands) {
  return {std::move(name), std::move(summary), {}, nullptr, std::move(subcommands)};
}

// Every command, in the order of --help.
std::vector<Command> allCommands();

}  // namespace daybook::ctl
