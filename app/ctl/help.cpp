#include "app/ctl/help.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/ctl/output.h"
#include "engine/values/text.h"

namespace daybook::ctl {
namespace {

constexpr std::size_t help_width = 80;

// `lead`, then the words in lines that start below the first of them. All help is ASCII.
std::string wrapped(const std::string& lead, std::string_view words) {
  std::string text;
  std::string line = lead;
  for (const std::string_view word : split(words, ' ')) {
    if (line.size() > lead.size() && line.size() + 1 + word.size() > help_width) {
      text += line + '\n';
      line.assign(lead.size(), ' ');
    }
    line.append(line.size() > lead.size() ? " " : "").append(word);
  }
  return text + line + '\n';
}

struct HelpEntry {
  std::string heading;
  std::string term;
  std::string meaning;
};

std::string listed(const std::vector<HelpEntry>& entries) {
  std::size_t width = 0;
  for (const HelpEntry& entry : entries) {
    width = std::max(width, entry.term.size());
  }
  std::string text;
  std::string_view heading;
  for (const HelpEntry& entry : entries) {
    if (std::exchange(heading, entry.heading) != entry.heading) {
      text += fmt::format("{}{}:\n", text.empty() ? "" : "\n", heading);
    }
    text += wrapped(fmt::format("  {:{}}  ", entry.term, width), entry.meaning);
  }
  return text;
}

std::string closingWords(const std::string& path, const Command& command) {
  return command.run == nullptr
             ? fmt::format("`{} COMMAND --help` explains a command.\n", path)
             : "`daybookctl --help` lists the options of every command, such as -s and --json.\n";
}

}  // namespace

std::string helpText(const std::string& path, const Command& command) {
  std::vector<HelpEntry> commands;
  commands.reserve(command.subcommands.size());
  for (const Command& each : command.subcommands) {
    commands.push_back({each.heading, each.name, each.summary});
  }
  const char* options = command.run == nullptr ? "Options, anywhere on the line" : "Options";
  std::vector<HelpEntry> parameters;
  parameters.reserve(command.parameters.size());
  for (const Parameter& each : command.parameters) {
    parameters.push_back(
        {each.isPositional() ? "Arguments" : options, label(each), explanation(each)});
  }
  std::string examples = command.examples.empty() ? "" : "Examples:\n";
  for (const std::string& example : command.examples) {
    examples += fmt::format("  daybookctl {}\n", example);
  }
  return paragraphs({fmt::format("Usage: {}\n", trimmed(path + ' ' + synopsis(command))),
                     wrapped("", command.summary + '.'), listed(commands), listed(parameters),
                     examples, closingWords(path, command)});
}

std::string synopsis(const Command& command) {
  std::vector<std::string> words;
  if (command.run == nullptr) {
    words.emplace_back("COMMAND");
  }
  bool has_options = false;
  for (const Parameter& parameter : command.parameters) {
    const std::string word = parameter.spelling + (parameter.repeats() ? "..." : "");
    if (parameter.isRequired()) {
      words.push_back(word);
    } else if (parameter.isPositional()) {
      words.push_back('[' + word + ']');
    } else {
      has_options = true;
    }
  }
  if (has_options) {
    words.emplace_back("[OPTIONS]");
  }
  return joined(words, " ");
}

std::string label(const Parameter& parameter) {
  return (parameter.alias.empty() ? "" : parameter.alias + ", ") + parameter.spelling;
}

std::string explanation(const Parameter& parameter) {
  std::string text = parameter.help;
  if (!parameter.choices.empty()) {
    text += ": " + alternatives(parameter.choices);
  }
  if (!parameter.isPositional()) {
    text += parameter.isRequired() ? "; required" : "";
    text += parameter.repeats() ? "; may be repeated" : "";
  }
  return text;
}

}  // namespace daybook::ctl
