#include "app/ctl/completion.h"

#include <optional>
#include <utility>

#include "app/ctl/command.h"

namespace daybook::ctl {
namespace {

// Where some words leave off.
struct Position {
  const Command* command = &program();
  // The option whose value comes next.
  std::optional<Parameter> option;
};

Position positionAfter(std::span<const std::string> words) {
  Position position;
  for (const std::string& word : words) {
    // Bash gives --role=admin as three words.
    if (word == "=" || std::exchange(position.option, std::nullopt)) {
      continue;
    }
    if (const Command* next = position.command->subcommand(word)) {
      position.command = next;
    }
    for (const Parameter& option : optionsOf(*position.command)) {
      if (!option.isFlag() && option.isNamed(word)) {
        position.option = option;
      }
    }
  }
  return position;
}

}  // namespace

std::string completions(std::span<const std::string> words) {
  if (words.empty()) {
    return "";
  }
  const std::string& begun = words.back();
  const auto [command, option] = positionAfter(words.first(words.size() - 1));
  std::string lines;
  const auto offer = [&](const std::string& word, const std::string& meaning) {
    lines += word.starts_with(begun) ? word + '\t' + meaning + '\n' : "";
  };
  if (option) {
    for (const std::string& choice : option->choices) {
      offer(choice, "");
    }
  } else if (begun.starts_with('-')) {
    for (const Parameter& each : optionsOf(*command)) {
      offer(each.name(), each.help);
    }
  } else {
    for (const Command& each : command->subcommands) {
      offer(each.name, each.summary);
    }
  }
  return lines;
}

}  // namespace daybook::ctl
