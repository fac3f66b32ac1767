#include <algorithm>

#include "app/ctl/commands.h"
#include "app/ctl/file_options.h"
#include "app/ctl/invocation.h"
#include "app/ctl/table.h"
#include "engine/templates/draft.h"
#include "engine/templates/templates.h"

namespace daybook::ctl {
namespace {

std::string describeDraft(const protocol::SiteDraft& draft) {
  Table fields({"FIELD", "KIND", "COLUMN", "FIRST VALUE"});
  for (const protocol::DraftField& field : draft.fields) {
    fields.add({field.name, fmt::format("{}{}", nameOf(field.kind), field.optional ? "?" : ""),
                field.column, field.example});
  }
  const protocol::FileOptions& options = draft.options;
  Table choices({"", ""});
  choices.add({fmt::format("A {} is", options.type.value()),
               options.batch         ? "each row, numbered within its file"
               : options.key.empty() ? "the rows that share " + joined(options.group_by)
                                     : "each row, keyed by " + joined(options.key)});
  choices.add({"Its amount is", draft.amount.empty() ? "0" : draft.amount});
  choices.add(
      {"Money is",
       fmt::format(
           "{} with {}, which is fixed; to differ, start again with --currency or --money-decimals",
           draft.currency, counted(draft.money_decimals, "decimal"))});
  return fields.text("  ") + '\n' + choices.text("  ");
}

Parameters sampleOptions() {
  return together({{{"--currency CODE", "The currency, such as EUR"},
                    {"--money-decimals N", "The most decimals that money will ever have"}},
                   transactionFileOptions()});
}

Report runInitFromSample(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  protocol::DraftChoices choices{.currency = arguments.optional("--currency"),
                                 .options = readTransactionFileOptions(arguments)};
  if (const auto decimals = arguments.integer("--money-decimals")) {
    if (*decimals < 0 || *decimals > protocol::most_draft_decimals) {
      fail(ErrorCode::usage, "--money-decimals: must be from 0 to {}",
           protocol::most_draft_decimals);
    }
    choices.money_decimals = static_cast<int>(*decimals);
  }
  const protocol::SiteDraft draft = draftSite(arguments.path("--from"), choices);
  if (!draft.problems.empty()) {
    fail(ErrorCode::invalid, "{}", joined(draft.problems, "\n"));
  }
  const std::vector<std::string> files = writeDraft(draft, invocation.folder());
  invocation.client({.may_create = true});
  return {
      invocation.ask(protocol::Apply{}).json,
      fmt::format("Created a site in {}, with {}.\n\n{}\nTo post a file, copy it into {} and run "
                  "`daybookctl drain`, or keep `daybookctl serve` running.\n",
                  printable(invocation.folder().string()), joined(files), describeDraft(draft),
                  printable((invocation.folder() / "inbox").string()))};
}

Report runInit(Invocation& invocation) {
  invocation.arguments().allowOneOf({"--template", "--from"});
  if (invocation.arguments().has("--from")) {
    return runInitFromSample(invocation);
  }
  invocation.arguments().allowOnlyWith("--from", sampleOptions());
  const std::string name = invocation.arguments().optional("--template").value_or("retail");
  const std::vector<std::string> files = writeTemplate(name, invocation.folder());
  invocation.client({.may_create = true});
  return {invocation.ask(protocol::Apply{}).json,
          fmt::format("Created a {} site in {}, with {}.\nTo make it your own, edit site.toml and "
                      "its SQL files, then run `daybookctl apply` there.\n",
                      name, printable(invocation.folder().string()), joined(files))};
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
  std::vector<std::string> templates;
  std::ranges::transform(siteTemplates(), std::back_inserter(templates), &SiteTemplate::name);
  const Parameters sources{
      {"--template NAME", "What to start from, retail unless you say", Occurs::optional, templates},
      {"--from SAMPLE",
       "A CSV file, from which the fields, keys and amount are proposed. The options below "
       "overrule what is proposed"}};
  return {"init",
          "Create a site from a template, or from a sample of your own file",
          together({sources, sampleOptions()}),
          runInit,
          {"-s shop init", "-s orders init --from orders.csv --currency EUR"}};
}

Command applyCommand() {
  return {"apply",
          "Check site.toml with its files, and put them into effect",
          {{"--dry-run", "Only tell what would change"}},
          runApply};
}

}  // namespace daybook::ctl
