#include <algorithm>
#include <set>

#include "app/ctl/commands.h"
#include "app/ctl/output.h"
#include "app/ctl/reason.h"
#include "app/ctl/table.h"
#include "app/ctl/transaction_text.h"
#include "app/ctl/waiting.h"
#include "engine/protocol/links.h"
#include "engine/protocol/stuck.h"

namespace daybook::ctl {
namespace {

using protocol::ItemInfo;

std::vector<ItemInfo> everyStuckItem(Invocation& invocation, protocol::ListStuck request) {
  std::vector<ItemInfo> items;
  for (;;) {
    std::vector<ItemInfo> page = invocation.client().call(request);
    if (page.empty()) {
      return items;
    }
    request.after = page.back().id;
    std::ranges::move(page, std::back_inserter(items));
  }
}

// A cause has "…" for each value, which few keyboards have, so three dots do as well.
std::optional<std::string> causeOf(Invocation& invocation) {
  std::optional<std::string> typed = invocation.arguments().optional("--cause");
  if (typed && invocation.client().call(protocol::ListStuck{.cause = typed, .limit = 1}).empty()) {
    return withTerms(*typed, {{"...", "…"}});
  }
  return typed;
}

std::string describeCauses(const std::vector<protocol::Cause>& causes) {
  const Instant now = systemClock().now();
  Table table({">ITEMS", ">AMOUNT", ">AGE", ">HOLDING UP", "CAUSE"});
  for (const protocol::Cause& cause : causes) {
    table.add({grouped(cause.count), amountText(cause.amount), ageText(cause.since, now),
               grouped(cause.holding), cause.cause});
  }
  return causes.empty() ? "Nothing is stuck.\n" : table.text();
}

Report runStuckCauses(Invocation& invocation) {
  const auto [causes, json] = invocation.ask(protocol::ListCauses{.limit = 1000});
  return {json, describeCauses(causes)};
}

Report runStuckList(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const std::optional<std::string> queue = arguments.optional("--queue");
  if (queue) {
    // It refuses a misspelt name, which would otherwise pass for a queue with nothing stuck.
    invocation.client().call(protocol::ListWaiting{.name = *queue, .limit = 1});
  }
  const std::vector<ItemInfo> items =
      everyStuckItem(invocation, {.queue = queue, .cause = causeOf(invocation)});
  if (invocation.wantsJson() || items.empty()) {
    const bool narrowed = queue || arguments.has("--cause");
    return {protocol::toJson(items), narrowed ? "No stuck item matches.\n" : "Nothing is stuck.\n"};
  }
  const Instant now = systemClock().now();
  Table table({">ID", "TYPE", "KEY", ">AMOUNT", ">AGE", "CLASS", "MESSAGE"});
  for (const ItemInfo& item : items) {
    table.add({std::to_string(number(item.id)), item.type, item.key, amountText(item.amount),
               ageText(item.stuck_at.value_or(item.accepted_at), now),
               std::string(item.class_ ? nameOf(*item.class_) : ""), item.message.value_or("")});
  }
  std::vector<protocol::Cause> causes = invocation.client().call(protocol::ListCauses{});
  std::erase_if(causes, [&](const protocol::Cause& cause) {
    return std::ranges::find(items, cause.cause, &ItemInfo::cause) == items.end();
  });
  return {.text = table.text() + "\n" + describeCauses(causes)};
}

// The items that the line names, by their ids or by their cause.
std::vector<ItemId> chosenItems(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  arguments.allowOneOf({"ID", "--cause"});
  std::vector<ItemId> ids;
  for (const std::int64_t id : arguments.integers("ID")) {
    ids.push_back(ItemId{id});
  }
  const std::optional<std::string> cause = causeOf(invocation);
  if (ids.empty() && !cause) {
    fail(ErrorCode::usage,
         "name the items by their ids or with --cause; see `daybookctl stuck list`");
  }
  if (cause) {
    ids = invocation.client().call(protocol::SelectStuck{.cause = cause}).ids;
    if (ids.empty()) {
      fail(ErrorCode::not_found, "nothing is stuck with the cause {}", cited(*cause));
    }
  }
  return ids;
}

Report mendedReport(const Answer<protocol::Mended>& answer, std::string_view done) {
  std::vector<std::string> skipped;
  skipped.reserve(answer.value.skipped.size());
  for (const ItemId id : answer.value.skipped) {
    skipped.push_back(std::to_string(number(id)));
  }
  return {answer.json, fmt::format("{} {}.\n", done, counted(answer.value.changed, "item")),
          skipped.empty() ? "" : "not stuck, and so left alone: " + joined(skipped) + "\n"};
}

std::string describeStuck(Invocation& invocation, const protocol::StuckDetail& detail) {
  Table facts({"", ""});
  facts.add({"Item", fmt::format("{} {}, id {}", detail.type, detail.key, number(detail.id))});
  facts.add({"Why", detail.why});
  facts.add({"Cause", detail.cause.value_or("")});
  facts.add({"Amount", amountText(detail.amount)});
  facts.add({"Holding up", fmt::format("{} in {}", counted(detail.holding, "item"), detail.queue)});
  return paragraphs({facts.text(), describeData(detail.data),
                     detail.original ? "As it was sent:\n" + describeData(*detail.original) : "",
                     describeTimeline(invocation, detail.timeline)});
}

// One id gives one object, and anything else an array.
Report runStuckShow(Invocation& invocation) {
  std::vector<std::string> jsons;
  std::vector<std::string> texts;
  for (const ItemId id : chosenItems(invocation)) {
    auto [detail, json] = invocation.ask(protocol::ShowStuck{id});
    jsons.push_back(std::move(json));
    texts.push_back(invocation.wantsJson() ? "" : describeStuck(invocation, detail));
  }
  const bool single = invocation.arguments().all("ID").size() == 1;
  return {single ? jsons.front() : '[' + joined(jsons, ",") + ']', joined(texts, "\n")};
}

Parameter lineOption() {
  return {"--line N", "The line that --set changes, in a group of several"};
}

std::vector<protocol::FieldEdit> editsOf(const Arguments& arguments) {
  arguments.allowOnlyWith("--set", {lineOption()});
  std::vector<protocol::FieldEdit> edits;
  for (const auto& [field, value] : arguments.assignments("--set")) {
    edits.push_back({field, value, arguments.integer("--line")});
  }
  return edits;
}

// It has the members of a dry run too, so that a script need not count its ids.
struct TrialReport : protocol::Trial {
  bool ok = false;
  std::string message;
  std::vector<protocol::AuditEntry> audit;
};
BOOST_DESCRIBE_STRUCT(TrialReport, (protocol::Trial), (ok, message, audit))

Report trialReport(const protocol::Trial& trial, std::int64_t all) {
  TrialReport report{trial, std::ssize(trial.would_post) == all,
                     fmt::format("{} of {} would post now", grouped(std::ssize(trial.would_post)),
                                 counted(all, "item"))};
  report.message +=
      trial.untried > 0 ? fmt::format(", and {} could not be tried", grouped(trial.untried)) : "";
  Table failures({">ID", "WOULD FAIL"});
  for (const protocol::TrialFailure& failure : trial.would_fail) {
    failures.add({std::to_string(number(failure.id)), failure.message});
  }
  const std::string summary = report.message + ". Nothing was changed.\n";
  return {protocol::toJson(report),
          report.ok ? summary : (trial.would_fail.empty() ? "" : failures.text()),
          report.ok ? "" : summary};
}

Report runStuckTry(Invocation& invocation) {
  const std::vector<protocol::FieldEdit> edits = editsOf(invocation.arguments());
  const std::vector<ItemId> ids = chosenItems(invocation);
  if (ids.size() > 1) {
    return trialReport(invocation.client().call(protocol::TrialOfStuck{ids, edits}),
                       std::ssize(std::set(ids.begin(), ids.end())));
  }
  const auto [run, json] = invocation.ask(protocol::TryStuck{ids.front(), edits});
  if (!run.ok) {
    return {json, "", "it would be stuck again: " + printable(run.message)};
  }
  return {json, fmt::format("{}It would post now, for {}. Nothing was changed.\n",
                            describeAudit(run.audit), amountText(run.amount))};
}

Report runStuckRetry(Invocation& invocation) {
  const std::vector<protocol::FieldEdit> edits = editsOf(invocation.arguments());
  const std::vector<ItemId> ids = chosenItems(invocation);
  const std::string reason = reasonOf(invocation.arguments());
  const auto answer = edits.empty() ? invocation.ask(protocol::RetryStuck{ids, reason})
                                    : invocation.ask(protocol::EditStuck{ids, edits, reason});
  Report report = mendedReport(answer, edits.empty() ? "Retried" : "Edited and retried");
  report.text += answer.value.changed > 0 ? noEngineNote(invocation) : "";
  return report;
}

Report runStuckDone(Invocation& invocation) {
  const std::vector<ItemId> ids = chosenItems(invocation);
  return mendedReport(
      invocation.ask(protocol::MarkStuckDone{ids, reasonOf(invocation.arguments())}),
      "Marked as done");
}

Report runStuckDiscard(Invocation& invocation) {
  const std::vector<ItemId> ids = chosenItems(invocation);
  return mendedReport(invocation.ask(protocol::DiscardStuck{ids, reasonOf(invocation.arguments())}),
                      "Discarded");
}

Report runStuckResolve(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const protocol::ResolveConflict request{
      ItemId{*arguments.integer("ID")},
      arguments.parsed("--take", protocol::parseNamed<protocol::Side>), reasonOf(arguments)};
  return {invocation.ask(request).json,
          fmt::format("Settled item {} by taking {}.\n", *arguments.integer("ID"),
                      nameOf(*request.take))};
}

}  // namespace

Command stuckCommand() {
  const Parameter ids{"ID", "The items, by the ids in `stuck list`", Occurs::repeated};
  const Parameter cause{
      "--cause CAUSE",
      "The items of this cause, as `stuck list` spells it, with ... for each value"};
  const Parameter set{"--set FIELD=VALUE", "Change a field first", Occurs::repeated};
  return group(
      "stuck", "List and mend work that could not be done",
      {{"list",
        "List stuck items, oldest first, and their causes",
        {cause, {"--queue QUEUE", "The items of this queue"}},
        runStuckList},
       {"causes", "Sum up stuck items by cause", {}, runStuckCauses},
       {"show", "Show items, with their data and each attempt", {ids, cause}, runStuckShow},
       {"try",
        "Tell what a retry would do, and change nothing",
        {ids, cause, set, lineOption()},
        runStuckTry,
        {"stuck try 17 --set unit_price=2.55 --line 3"}},
       {"retry",
        "Queue items again, each in its old place",
        {ids, cause, set, lineOption(), reasonOption()},
        runStuckRetry,
        {"stuck retry 17 18 --reason 'The item is on file now'"}},
       {"done",
        "Say that calls of unknown outcome did take effect",
        {ids, cause, reasonOption()},
        runStuckDone},
       {"discard",
        "Give items up, on the record",
        {ids, cause, reasonOption(Occurs::required)},
        runStuckDiscard},
       {"resolve",
        "Settle a conflict with another site",
        {{"ID", "The item, by its id in `stuck list`", Occurs::required},
         {"--take SIDE", "Whose record stands", Occurs::required, choicesOf<protocol::Side>()},
         reasonOption()},
        runStuckResolve}});
}

}  // namespace daybook::ctl
