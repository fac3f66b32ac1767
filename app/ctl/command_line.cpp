#include "app/ctl/command_line.h"

#include <CLI/CLI.hpp>

#include "engine/protocol/codec.h"

namespace daybook::ctl {
namespace {

std::string parameterName(const Parameter& parameter) {
  return parameter.spelling.substr(0, parameter.spelling.find(' '));
}

// A command's --help: its synopsis, then what it has to choose from.
class PlainHelp : public CLI::Formatter {
 public:
  PlainHelp() {
    column_width(26);
    label("SUBCOMMAND", "COMMAND");
    label("Positionals", "Arguments");
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_option_text().empty() ? "" : " " + option->get_option_text();
  }
};

void declareParameter(CLI::App& parser, const Parameter& parameter) {
  const std::string name = parameterName(parameter);
  const bool positional = !name.starts_with('-');
  if (!positional && name == parameter.spelling) {
    parser.add_flag(name, parameter.help)->disable_flag_override();
    return;
  }
  CLI::Option* option = parser.add_option(name, parameter.help);
  option->required(parameter.occurs == Occurs::required);
  if (!positional) {
    option->option_text(parameter.spelling.substr(name.size() + 1));
  }
  if (parameter.occurs == Occurs::repeated) {
    option->take_all();
    if (positional) {
      option->expected(1, -1)->allow_extra_args();
    }
  }
}

void declareCommands(CLI::App& parent, const std::vector<Command>& commands) {
  parent.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App& parser = *parent.add_subcommand(command.name, command.summary);
    for (const Parameter& parameter : command.parameters) {
      declareParameter(parser, parameter);
    }
    declareCommands(parser, command.subcommands);
  }
}

// The innermost command that the words name, as far as they could be read.
struct Selection {
  const CLI::App* parser;
  const Command* command;
  std::string name = "daybookctl";
};

Selection selectionOf(const CLI::App& parser, const Command& program) {
  Selection selection{&parser, &program};
  while (!selection.parser->get_subcommands().empty()) {
    selection.parser = selection.parser->get_subcommands().front();
    selection.command = &*std::ranges::find(selection.command->subcommands,
                                            selection.parser->get_name(), &Command::name);
    selection.name += " " + selection.command->name;
  }
  return selection;
}

[[noreturn]] void refuseUsage(const Selection& selection, std::string_view problem) {
  fail(ErrorCode::usage, "{}; see `{} --help`", problem, selection.name);
}

void requireWholeCommand(const Selection& selection, std::vector<std::string> unread) {
  std::erase(unread, "--");
  if (!unread.empty() && unread.front().starts_with('-')) {
    refuseUsage(selection, fmt::format("there is no option {}", cited(unread.front())));
  }
  if (selection.command->run == nullptr) {
    std::vector<std::string> names;
    names.reserve(selection.command->subcommands.size());
    for (const Command& command : selection.command->subcommands) {
      names.push_back(command.name);
    }
    refuseUsage(selection, unread.empty() ? "name a command: " + joined(names)
                                          : fmt::format("{} is not one of the commands {}",
                                                        cited(unread.front()), joined(names)));
  }
  if (!unread.empty()) {
    refuseUsage(selection, fmt::format("{} is one argument too many", cited(unread.front())));
  }
}

CommandLine answerAtOnce(std::string_view name, const std::string& value, std::string text) {
  return {
      .report = {fmt::format(R"({{"{}":{}}})", name, protocol::toJson(value)), std::move(text)}};
}

}  // namespace

CommandLine parseCommandLine(const std::vector<std::string>& words) {
  const Command program = group("daybookctl", "Runs and controls a Daybook site.", allCommands());
  CLI::App parser(program.summary, program.name);
  // Commands inherit these, so the options below may stand anywhere on the line.
  parser.fallthrough()->allow_extras()->group("Commands");
  parser.formatter(std::make_shared<PlainHelp>());
  parser.set_help_flag("-h,--help", "Show this help");
  const CLI::Option* site =
      parser.add_option("-s,--site", "The site's folder; by default $DAYBOOK_SITE, then .")
          ->option_text("SITE")
          ->envname("DAYBOOK_SITE");
  const std::vector<Parameter> remote{
      {"--connect URL", "Reach the site over the network"},
      {"--token-file FILE", "With --connect: the file that holds the token"},
      {"--fingerprint HEX", "Confirm the site's certificate, and pin it"},
      {"--ca-file FILE", "Or trust the authority in this file"}};
  for (const Parameter& parameter : remote) {
    declareParameter(parser, parameter);
  }
  parser.add_flag("--json")->description("Print one JSON value, whatever the outcome");
  parser.set_version_flag("--version", "", "Show the version");
  declareCommands(parser, program.subcommands);

  try {
    parser.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return answerAtOnce("help", parser.help(), parser.help());
  } catch (const CLI::CallForVersion&) {
    return answerAtOnce("version", std::string(version()),
                        fmt::format("daybookctl {}\n", version()));
  } catch (const CLI::ArgumentMismatch& error) {
    // The parser's own words count values: "--date: 1 required  missing".
    const std::vector<std::string_view> parts = split(error.what(), ':');
    refuseUsage(selectionOf(parser, program),
                parts.size() > 1 ? fmt::format("give {} once, with its value", parts.front())
                                 : printable(error.what()));
  } catch (const CLI::ParseError& error) {
    refuseUsage(selectionOf(parser, program), printable(error.what()));
  }

  const Selection selection = selectionOf(parser, program);
  requireWholeCommand(selection, parser.remaining(true));
  CommandLine line{.run = selection.command->run};
  line.arguments.set("--site", site->results());
  for (const Parameter& parameter : remote) {
    const std::string name = parameterName(parameter);
    line.arguments.set(name, parser.get_option(name)->results());
    if (line.arguments.has(name) && !line.arguments.has("--connect")) {
      refuseUsage(selection, name + " goes with --connect");
    }
  }
  for (const Parameter& parameter : selection.command->parameters) {
    const std::string name = parameterName(parameter);
    line.arguments.set(name, selection.parser->get_option(name)->results());
  }
  return line;
}

}  // namespace daybook::ctl
