#include <algorithm>

#include "app/ctl/commands.h"
#include "app/ctl/table.h"
#include "app/ctl/waiting.h"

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

std::string describeCauses(const std::vector<ItemInfo>& items) {
  std::map<std::string, std::int64_t> counts;
  for (const ItemInfo& item : items) {
    ++counts[item.cause.value_or("")];
  }
  Table causes({">ITEMS", "CAUSE"});
  for (const auto& [cause, count] : counts) {
    causes.add({grouped(count), cause});
  }
  return causes.text();
}

Report runStuckList(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const std::vector<ItemInfo> items = everyStuckItem(
      invocation, {.queue = arguments.optional("--queue"), .cause = arguments.optional("--cause")});
  if (invocation.wantsJson() || items.empty()) {
    const bool narrowed = arguments.has("--queue") || arguments.has("--cause");
    return {protocol::toJson(items), narrowed ? "No stuck item matches.\n" : "Nothing is stuck.\n"};
  }
  const Instant now = systemClock().now();
  Table table({">ID", "TYPE", "KEY", ">AMOUNT", ">AGE", "CLASS", "MESSAGE"});
  for (const ItemInfo& item : items) {
    table.add({std::to_string(number(item.id)), item.type, item.key, amountText(item.amount),
               ageText(item.stuck_at.value_or(item.accepted_at), now),
               std::string(item.class_ ? nameOf(*item.class_) : ""), item.message.value_or("")});
  }
  return {.text = table.text() + "\n" + describeCauses(items)};
}

// The items that the line names, by their ids or by their cause.
std::vector<ItemId> chosenItems(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  arguments.allowOneOf({"ID", "--cause"});
  std::vector<ItemId> ids;
  for (const std::int64_t id : arguments.integers("ID")) {
    ids.push_back(ItemId{id});
  }
  const std::optional<std::string> cause = arguments.optional("--cause");
  if (ids.empty() && !cause) {
    fail(ErrorCode::usage,
         "name the items by their ids or with --cause; see `daybookctl stuck list`");
  }
  if (cause) {
    for (const ItemInfo& item : everyStuckItem(invocation, {.cause = cause})) {
      ids.push_back(item.id);
    }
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

Report runStuckRetry(Invocation& invocation) {
  const std::vector<ItemId> ids = chosenItems(invocation);
  const auto answer =
      invocation.ask(protocol::RetryStuck{ids, invocation.arguments().text("--reason")});
  Report report = mendedReport(answer, "Retried");
  report.text += answer.value.changed > 0 ? noEngineNote(invocation) : "";
  return report;
}

Report runStuckDone(Invocation& invocation) {
  const std::vector<ItemId> ids = chosenItems(invocation);
  return mendedReport(
      invocation.ask(protocol::MarkStuckDone{ids, invocation.arguments().text("--reason")}),
      "Marked as done");
}

Report runStuckDiscard(Invocation& invocation) {
  const std::vector<ItemId> ids = chosenItems(invocation);
  return mendedReport(
      invocation.ask(protocol::DiscardStuck{ids, invocation.arguments().text("--reason")}),
      "Discarded");
}

}  // namespace

Command stuckCommand() {
  const Parameter ids{"ID", "The items, by the ids in `stuck list`", Occurs::repeated};
  const Parameter cause{"--cause CAUSE", "The items of this cause, as `stuck list` spells it"};
  return group("stuck", "List and mend work that could not be done",
               {{"list",
                 "List stuck items, oldest first, and their causes",
                 {cause, {"--queue NAME", "The items of this queue"}},
                 runStuckList},
                {"retry",
                 "Queue items again, each in its old place",
                 {ids, cause, {"--reason TEXT", "Why, for the journal"}},
                 runStuckRetry},
                {"done",
                 "Say that calls of unknown outcome did take effect",
                 {ids, cause, {"--reason TEXT", "How you know, for the journal"}},
                 runStuckDone},
                {"discard",
                 "Give items up, on the record",
                 {ids, cause, {"--reason TEXT", "Why; required", Occurs::required}},
                 runStuckDiscard}});
}

}  // namespace daybook::ctl
