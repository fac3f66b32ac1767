#include <algorithm>

#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "app/ctl/limit.h"
#include "app/ctl/output.h"
#include "app/ctl/table.h"
#include "engine/client/book_export.h"

namespace daybook::ctl {
namespace {

Report runJournalList(Invocation& invocation) {
  const std::int64_t wanted = limitOf(invocation.arguments());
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

template <protocol::Book book>
Report runExport(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const protocol::ExportBook request{book, arguments.parsed("--from", Date::parse),
                                     arguments.parsed("--to", Date::parse)};
  if (!arguments.has("--output")) {
    writeExport(invocation.client(), request,
                invocation.wantsJson() ? ExportFormat::json : ExportFormat::csv, print);
    return {};
  }
  const std::int64_t rows = saveExport(invocation.client(), request, arguments.path("--output"));
  return {fmt::format(R"({{"rows":{}}})", rows),
          fmt::format("Exported {} to {}.\n", counted(rows, "row"),
                      printable(arguments.path("--output").string()))};
}

Parameters exportParameters() {
  return {{"--from DATE", "The first day, as YYYY-MM-DD"},
          {"--to DATE", "The last day"},
          {"--output FILE",
           "Write this file for a spreadsheet, in place of standard output. Only a .csv file is "
           "replaced"}};
}

}  // namespace

Command registerCommand() {
  return group("register", "Hand the posted transactions to an auditor",
               {{"export",
                 "Write the register as CSV, oldest first",
                 exportParameters(),
                 runExport<protocol::Book::register_>,
                 {"register export --from 2026-01-01 --to 2026-03-31 --output q1.csv"}}});
}

Command journalCommand() {
  return group(
      "journal", "See who did what, when and why",
      {{"list",
        "List the latest entries, newest first",
        {{"--subject TEXT", "Only those about this, such as \"monitor sales\""}, limitOption()},
        runJournalList},
       {"export", "Write the journal as CSV, oldest first", exportParameters(),
        runExport<protocol::Book::journal>}});
}

}  // namespace daybook::ctl
