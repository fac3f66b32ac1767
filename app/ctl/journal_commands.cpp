#include <algorithm>

#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "app/ctl/table.h"

namespace daybook::ctl {
namespace {

Report runJournalList(Invocation& invocation) {
  const std::int64_t wanted = invocation.arguments().integer("--limit").value_or(50);
  if (wanted < 1) {
    fail(ErrorCode::usage, "--limit must be 1 or more");
  }
  protocol::ListJournal request{.subject = invocation.arguments().optional("--subject")};
  std::vector<protocol::JournalEntry> entries;
  while (std::ssize(entries) < wanted) {
    request.limit = std::min<std::int64_t>(wanted - std::ssize(entries), 1000);
    std::vector<protocol::JournalEntry> page = invocation.client().call(request);
    if (page.empty()) {
      break;
    }
    request.before = page.back().id;
    std::ranges::move(page, std::back_inserter(entries));
  }

  Table table({"WHEN", "WHO", "DID", "WHAT", "DETAIL"});
  for (const protocol::JournalEntry& entry : entries) {
    table.add(
        {invocation.localTime(entry.at), entry.actor, entry.action, entry.subject, entry.detail});
  }
  return {protocol::toJson(entries), entries.empty() ? "No entry matches.\n" : table.text()};
}

}  // namespace

Command journalCommand() {
  return group("journal", "See who did what, when and why",
               {{"list",
                 "List the latest entries, newest first",
                 {{"--subject TEXT", "Only those about this, such as \"monitor sales\""},
                  {"--limit N", "How many; by default 50"}},
                 runJournalList}});
}

}  // namespace daybook::ctl
