#include <algorithm>

#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "app/ctl/output.h"
#include "app/ctl/reason.h"
#include "app/ctl/table.h"
#include "app/ctl/waiting.h"
#include "engine/protocol/intakes.h"

namespace daybook::ctl {
namespace {

using Intakes = Answer<std::vector<protocol::IntakeStatus>>;

Report describeIntakes(const Intakes& intakes) {
  Table table({"INTAKE", ">UNREAD", ">REJECTED", "FOLDER"});
  std::string details;
  for (const protocol::IntakeStatus& intake : intakes.value) {
    table.add({intake.name, grouped(intake.unread), grouped(intake.rejected), intake.folder});
    if (intake.fault) {
      details += fmt::format("\n{} cannot read files: {}\n", intake.name, printable(*intake.fault));
    }
    for (const protocol::RejectedFile& file : intake.rejected_files) {
      details += fmt::format("\n{} rejected {}:\n", intake.name, printable(file.name));
      details += printableLines(file.reasons, "  ");
    }
  }
  return {intakes.json, intakes.value.empty() ? "There are no intakes.\n" : table.text() + details};
}

Report runIntakeList(Invocation& invocation) {
  return describeIntakes(invocation.ask(protocol::ListIntakes{}));
}

Report runIntakeRead(Invocation& invocation) {
  const Intakes intakes = invocation.ask(protocol::ReadIntakes{});
  Report report = describeIntakes(intakes);
  if (invocation.client().call(protocol::GetStatus{}).totals.waiting > 0) {
    report.text += noEngineNote(invocation);
  }
  if (std::ranges::any_of(intakes.value, [](const protocol::IntakeStatus& intake) {
        return intake.unread + intake.rejected > 0 || intake.fault;
      })) {
    report.trouble = "not every file has been accepted";
  }
  return report;
}

Report runIntakeRetry(Invocation& invocation) {
  const std::string file = invocation.arguments().text("FILE");
  return {invocation.ask(protocol::RetryFile{invocation.arguments().text("INTAKE"), file}).json,
          fmt::format("Put {} back, to be read again.\n", printable(file))};
}

Report runIntakeDismiss(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const protocol::DismissFile request{arguments.text("INTAKE"), arguments.text("FILE"),
                                      reasonOf(arguments)};
  return {invocation.ask(request).json,
          fmt::format("Moved {} to dismissed/.\n", printable(request.file))};
}

}  // namespace

Command intakeCommand() {
  const Parameter intake{"INTAKE", "The intake, as in [intake.NAME]", Occurs::required};
  const Parameter file{"FILE", "The file's name in rejected/", Occurs::required};
  return group(
      "intake", "Look after the folders into which files are dropped",
      {{"list", "Show unread and rejected files, with the reasons", {}, runIntakeList},
       {"read", "Read the dropped files now, with or without an engine", {}, runIntakeRead},
       {"retry", "Put a rejected file back", {intake, file}, runIntakeRetry},
       {"dismiss",
        "Set a rejected file aside, unposted",
        {intake, file, reasonOption(Occurs::required)},
        runIntakeDismiss}});
}

}  // namespace daybook::ctl
