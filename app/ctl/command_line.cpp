#include "app/ctl/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/ctl/help.h"
#include "app/ctl/output.h"
#include "app/ctl/remote.h"
#include "engine/protocol/codec.h"

namespace daybook::ctl {
namespace {

void declareParameter(CLI::App& parser, const Parameter& parameter) {
  const std::string names =
      parameter.alias.empty() ? parameter.name() : parameter.alias + ',' + parameter.name();
  if (parameter.isFlag()) {
    parser.add_flag(names)->disable_flag_override();
    return;
  }
  CLI::Option* option = parser.add_option(names);
  if (parameter.repeats()) {
    option->take_all();
    if (parameter.isPositional()) {
      option->expected(1, -1)->allow_extra_args();
    }
  }
}

void declareCommand(CLI::App& parser, const Command& command) {
  parser.require_subcommand(0, 1);
  for (const Parameter& parameter : command.parameters) {
    declareParameter(parser, parameter);
  }
  for (const Command& each : command.subcommands) {
    declareCommand(*parser.add_subcommand(each.name), each);
  }
}

// The innermost command that the words name, as far as they could be read.
struct Selection {
  explicit Selection(const CLI::App& whole) : parser(&whole) {
    while (!parser->get_subcommands().empty()) {
      parser = parser->get_subcommands().front();
      command = command->subcommand(parser->get_name());
      path += ' ' + command->name;
    }
  }

  [[noreturn]] void refuse(std::string_view problem) const {
    fail(ErrorCode::usage, "{}; see `{} --help`", problem, path);
  }

  const CLI::App* parser;
  const Command* command = &program();
  std::string path = program().name;
};

// The parser's own words are "--date: 1 required  missing", and "wait was given a disallowed flag
// override".
std::string reworded(const CLI::ArgumentMismatch& error) {
  const std::string_view words = error.what();
  const std::string_view name = words.substr(0, words.find_first_of(": "));
  return words.ends_with("flag override") ? fmt::format("--{} takes no value", name)
                                          : fmt::format("give {} once, with its value", name);
}

// Whether `typed` starts `name`, or differs from it by one wrong, missing, extra or swapped letter.
bool isSlipFor(std::string_view typed, std::string_view name) {
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(typed, name).in1 - typed.begin());
  typed.remove_prefix(same);
  name.remove_prefix(same);
  if (typed.empty() || name.empty()) {
    return same > 2 && typed.size() <= 1;
  }
  const bool swapped = typed.size() > 1 && name.size() > 1 && typed[0] == name[1] &&
                       typed[1] == name[0] && typed.substr(2) == name.substr(2);
  return swapped || typed.substr(1) == name.substr(1) || typed.substr(1) == name ||
         typed == name.substr(1);
}

std::string suggestion(std::string_view typed, std::vector<std::string> names) {
  std::erase_if(names, [&](const std::string& name) { return !isSlipFor(typed, name); });
  return names.empty() ? "" : fmt::format(" (did you mean {}?)", alternatives(names));
}

[[noreturn]] void refuseOption(const Selection& selection, const std::string& word) {
  std::vector<std::string> names;
  std::ranges::transform(optionsOf(*selection.command), std::back_inserter(names),
                         &Parameter::name);
  selection.refuse(fmt::format("there is no option {}{}", cited(word), suggestion(word, names)));
}

[[noreturn]] void refuseGroup(const Selection& selection, const std::vector<std::string>& unread) {
  std::vector<std::string> names;
  std::ranges::transform(selection.command->subcommands, std::back_inserter(names), &Command::name);
  // The whole program has too many for one line.
  const std::string choice = selection.command == &program() ? "" : ": " + alternatives(names);
  if (unread.empty()) {
    selection.refuse("name a command" + choice);
  }
  const std::string hint = suggestion(unread.front(), names);
  selection.refuse(fmt::format("there is no command {}{}", cited(unread.front()),
                               hint.empty() && !choice.empty() ? "; choose one" + choice : hint));
}

void refuseUnread(const Selection& selection, const std::vector<std::string>& unread) {
  if (!unread.empty() && unread.front().starts_with('-')) {
    refuseOption(selection, unread.front());
  }
  if (selection.command->run == nullptr) {
    refuseGroup(selection, unread);
  }
  if (!unread.empty()) {
    selection.refuse(fmt::format("{} is one argument too many", cited(unread.front())));
  }
}

// The parser takes whatever follows an option for its value. So `--reason $UNSET --json` would
// discard an item, with "--json" for the reason.
void refuseOptionAsValue(const Selection& selection, const std::vector<std::string>& words) {
  const Parameters options = optionsOf(*selection.command);
  const auto named = [&](std::string_view word) {
    return std::ranges::find_if(options, [&](const Parameter& each) { return each.isNamed(word); });
  };
  const auto end = std::ranges::find(words, "--");
  const auto found =
      std::adjacent_find(words.begin(), end, [&](std::string_view word, std::string_view next) {
        return named(word) != options.end() && !named(word)->isFlag() &&
               named(next.substr(0, next.find('='))) != options.end();
      });
  if (found != end) {
    selection.refuse(fmt::format("give {} once, with its value", *found));
  }
}

void readParameters(const CLI::App& parser, const Command& command, Arguments& arguments) {
  for (const Parameter& parameter : command.parameters) {
    arguments.set(parameter.name(), parser.get_option(parameter.name())->results());
  }
}

void refuseIncomplete(const Selection& selection, const Arguments& arguments) {
  for (const Parameter& parameter : selection.command->parameters) {
    const std::string name = parameter.name();
    if (parameter.isRequired() && !arguments.has(name)) {
      selection.refuse(name + " is required");
    }
    // As from an unset variable in a script.
    if (parameter.isRequired() && arguments.path(name).empty()) {
      selection.refuse(name + " is empty");
    }
  }
  arguments.allowOnlyWith("--connect", remoteOptions());
}

CommandLine answerAtOnce(std::string_view name, const std::string& value, std::string text) {
  return {
      .report = {fmt::format(R"({{"{}":{}}})", name, protocol::toJson(value)), std::move(text)}};
}

}  // namespace

CommandLine parseCommandLine(std::vector<std::string> words) {
  if (!words.empty() && words.front() == "help") {
    words.front() = "--help";
  }
  CLI::App parser;
  // Commands inherit these, so the program's own options may stand anywhere on the line.
  parser.fallthrough()->allow_extras()->set_help_flag();
  declareCommand(parser, program());
  std::string problem;
  try {
    parser.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::ArgumentMismatch& error) {
    problem = reworded(error);
  } catch (const CLI::ParseError& error) {
    problem = error.what();
  }

  const Selection selection(parser);
  CommandLine line{.run = selection.command->run};
  readParameters(parser, program(), line.arguments);
  readParameters(*selection.parser, *selection.command, line.arguments);
  std::vector<std::string> unread = parser.remaining(true);
  std::erase(unread, "--");
  // Help for a command that does not exist would pass for a yes.
  if (line.arguments.has("--help") && (line.run != nullptr || unread.empty())) {
    const std::string help = helpText(selection.path, *selection.command);
    return answerAtOnce("help", help, help);
  }
  if (line.arguments.has("--version")) {
    return answerAtOnce("version", std::string(version()),
                        fmt::format("daybookctl {}\n", version()));
  }
  refuseOptionAsValue(selection, words);
  if (!problem.empty()) {
    selection.refuse(printable(problem));
  }
  refuseUnread(selection, unread);
  refuseIncomplete(selection, line.arguments);
  return line;
}

}  // namespace daybook::ctl
