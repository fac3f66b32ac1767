#include "app/ctl/assignment.h"
#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "app/ctl/table.h"
#include "app/ctl/transaction_text.h"
#include "engine/client/record_file.h"

namespace daybook::ctl {
namespace {

std::vector<protocol::FieldText> fieldTexts(const Arguments& arguments, const std::string& name) {
  std::vector<protocol::FieldText> fields;
  for (auto& [field, value] : assignments(arguments, name)) {
    fields.push_back({std::move(field), std::move(value)});
  }
  return fields;
}

template <class Operation>
Report runRecordChange(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  if (!arguments.has("FIELD=VALUE")) {
    fail(ErrorCode::usage, "name the record's fields, as FIELD=VALUE");
  }
  const auto [maintained, json] =
      invocation.ask(Operation{{arguments.text("MASTER"), fieldTexts(arguments, "FIELD=VALUE"),
                                fieldTexts(arguments, "--if"), arguments.text("--reason")}});
  return {json,
          maintained.operation ? describeAudit(maintained.audit) : "The record is so already.\n"};
}

Report runRecordImport(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  protocol::ImportRecords request{
      .master = arguments.text("MASTER"),
      .encoding = arguments.optional("--encoding"),
      .decimal_mark = arguments.parsed("--decimal-mark", protocol::parseNamed<DecimalMark>),
      .dry_run = arguments.has("--dry-run")};
  const std::filesystem::path path = arguments.path("FILE");
  const protocol::Imported imported =
      importRecords(invocation.client(), std::move(request), path == "-" ? "/dev/stdin" : path);
  std::string text = fmt::format("{} added, {} altered, {} unchanged.{}\n", grouped(imported.added),
                                 grouped(imported.altered), grouped(imported.unchanged),
                                 arguments.has("--dry-run") ? " Nothing was stored." : "");
  if (!imported.ignored_columns.empty()) {
    text += fmt::format("Columns that match no field are ignored: {}\n",
                        printable(joined(imported.ignored_columns)));
  }
  return {protocol::toJson(imported), text};
}

}  // namespace

Command recordCommand() {
  const Parameter master{"MASTER", "The master file", Occurs::required};
  const Parameter seen{"--if FIELD=VALUE", "Only if the field still has this value; repeatable",
                       Occurs::repeated};
  const Parameter reason{"--reason TEXT", "Why, for the journal"};
  return group(
      "record", "Add, alter and delete master records",
      {{"put",
        "Add a record, or alter the fields given",
        {master, {"FIELD=VALUE", "The key, and the fields to set", Occurs::repeated}, seen, reason},
        runRecordChange<protocol::PutRecord>},
       {"delete",
        "Delete a record",
        {master, {"FIELD=VALUE", "The key", Occurs::repeated}, seen, reason},
        runRecordChange<protocol::DeleteRecord>},
       {"import",
        "Add or alter a record for each row of a CSV file: all or none",
        {master,
         {"FILE", "Its header names the fields; - is standard input", Occurs::required},
         {"--encoding NAME", "The file's encoding; by default UTF-8"},
         {"--decimal-mark MARK", "point or comma, if the file does not show which"},
         {"--dry-run", "Count what would change, and store nothing"}},
        runRecordImport}});
}

}  // namespace daybook::ctl
