#include "app/ctl/commands.h"
#include "app/ctl/file_options.h"
#include "app/ctl/invocation.h"
#include "app/ctl/reason.h"
#include "app/ctl/transaction_text.h"
#include "engine/client/record_file.h"

namespace daybook::ctl {
namespace {

std::vector<protocol::FieldText> fieldTexts(const Arguments& arguments, const std::string& name) {
  std::vector<protocol::FieldText> fields;
  for (auto& [field, value] : arguments.assignments(name)) {
    fields.push_back({std::move(field), std::move(value)});
  }
  return fields;
}

template <class Operation>
Report runRecordChange(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const auto [maintained, json] =
      invocation.ask(Operation{{arguments.text("MASTER"), fieldTexts(arguments, "FIELD=VALUE"),
                                fieldTexts(arguments, "--if"), reasonOf(arguments)}});
  return {json, maintained.operation ? describeAudit(maintained.audit)
                                     : "The record has those values already.\n"};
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
  return {protocol::toJson(imported),
          fmt::format("{} added, {} altered, {} unchanged.{}\n{}", grouped(imported.added),
                      grouped(imported.altered), grouped(imported.unchanged),
                      arguments.has("--dry-run") ? " Nothing was stored." : "",
                      ignoredColumnsNote(imported.ignored_columns))};
}

}  // namespace

Command recordCommand() {
  const Parameter master{"MASTER", "The master file", Occurs::required};
  const Parameter seen{"--if FIELD=VALUE", "Only if the field still has this value",
                       Occurs::repeated};
  const Parameter reason = reasonOption();
  return group("record", "Add, alter and delete master records",
               {{"put",
                 "Add a record, or alter the fields given",
                 {master,
                  {"FIELD=VALUE", "The key, and the fields to set", Occurs::at_least_once},
                  seen,
                  reason},
                 runRecordChange<protocol::PutRecord>,
                 {"record put item stock_code=MUG-01 price=6.95 --if price=6.50"}},
                {"delete",
                 "Delete a record",
                 {master, {"FIELD=VALUE", "The key", Occurs::at_least_once}, seen, reason},
                 runRecordChange<protocol::DeleteRecord>},
                {"import",
                 "Add or alter a record for each row of a CSV file: all or none",
                 {master,
                  {"FILE", "Its header names the fields; - is standard input", Occurs::required},
                  encodingOption(),
                  decimalMarkOption(),
                  {"--dry-run", "Count what would change, and store nothing"}},
                 runRecordImport,
                 {"record import item prices.csv --dry-run"}}});
}

}  // namespace daybook::ctl
