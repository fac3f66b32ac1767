#include "app/ctl/command.h"

#include <algorithm>

namespace daybook::ctl {

Parameters together(std::initializer_list<Parameters> lists) {
  Parameters all;
  for (const Parameters& list : lists) {
    all.insert(all.end(), list.begin(), list.end());
  }
  return all;
}

const Command* Command::subcommand(std::string_view word) const {
  const auto found = std::ranges::find(subcommands, word, &Command::name);
  return found == subcommands.end() ? nullptr : &*found;
}

Command group(std::string name, std::string summary, std::vector<Command> subcommands) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .subcommands = std::move(subcommands)};
}

Parameters optionsOf(const Command& command) {
  Parameters options = &command == &program()
                           ? command.parameters
                           : together({command.parameters, program().parameters});
  std::erase_if(options, [](const Parameter& parameter) { return parameter.isPositional(); });
  return options;
}

}  // namespace daybook::ctl
