#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "engine/templates/templates.h"

namespace daybook::ctl {
namespace {

Report runInit(Invocation& invocation) {
  const std::string name = invocation.arguments().optional("--template").value_or("retail");
  const std::vector<std::string> files = writeTemplate(name, invocation.folder());
  invocation.client({.may_create = true});
  return {invocation.ask(protocol::Apply{}).json,
          fmt::format("Created a {} site in {}, with {}.\n", name,
                      printable(invocation.folder().string()), joined(files))};
}

Report runApply(Invocation& invocation) {
  const bool dry_run = invocation.arguments().has("--dry-run");
  invocation.client({.may_create = true});
  const auto [applied, json] = invocation.ask(protocol::Apply{dry_run});
  if (applied.changes.empty()) {
    return {json, fmt::format("Nothing has changed since version {}.\n", applied.version)};
  }
  std::string text = dry_run
                         ? "The definitions are sound. Applying them would make these changes:\n"
                         : fmt::format("Applied version {}:\n", applied.version);
  for (const std::string& change : applied.changes) {
    text += fmt::format("  {}\n", printable(change));
  }
  return {json, text};
}

}  // namespace

Command initCommand() {
  return {"init",
          "Create a site from a template",
          {{"--template NAME", "The template; by default retail"}},
          runInit};
}

Command applyCommand() {
  return {"apply",
          "Check site.toml with its files, and put them into effect",
          {{"--dry-run", "Only tell what would change"}},
          runApply};
}

}  // namespace daybook::ctl
