#pragma once

#include <string>
#include <vector>

#include "engine/values/names.h"

// How a command is declared. The parser, the help, the manual page and the shells' completion all
// read these declarations.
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

enum class Occurs { optional, required, repeated, at_least_once };

struct Parameter {
  // "FILE" is positional, "--wait" a flag, and "--type TYPE" an option with a value.
  std::string spelling;
  std::string help;
  Occurs occurs = Occurs::optional;
  // Every value, if there are only a few.
  std::vector<std::string> choices;
  // A short name, such as "-s".
  std::string alias;

  // "FILE", "--type"
  std::string name() const { return spelling.substr(0, spelling.find(' ')); }
  bool isNamed(std::string_view word) const {
    return !word.empty() && (word == name() || word == alias);
  }
  bool isPositional() const { return !spelling.starts_with('-'); }
  bool isFlag() const { return !isPositional() && name() == spelling; }
  bool isRequired() const { return occurs == Occurs::required || occurs == Occurs::at_least_once; }
  bool repeats() const { return occurs == Occurs::repeated || occurs == Occurs::at_least_once; }
};

using Parameters = std::vector<Parameter>;

Parameters together(std::initializer_list<Parameters> lists);

template <class Enum>
std::vector<std::string> choicesOf() {
  std::vector<std::string> names;
  forEachNamed<Enum>([&](Enum /*value*/, std::string_view name) { names.emplace_back(name); });
  return names;
}

struct Command {
  std::string name;
  std::string summary;
  Parameters parameters;
  Report (*run)(Invocation&) = nullptr;
  // Each is what follows `daybookctl`.
  std::vector<std::string> examples;
  // A group, such as `stuck`, has these in place of a function.
  std::vector<Command> subcommands;
  // What its group's help lists it under.
  std::string heading = "Commands";

  const Command* subcommand(std::string_view word) const;
};

Command group(std::string name, std::string summary, std::vector<Command> subcommands);

// The group of all commands. Its parameters are those that every command takes.
const Command& program();
// Its own and the program's.
Parameters optionsOf(const Command& command);

}  // namespace daybook::ctl
