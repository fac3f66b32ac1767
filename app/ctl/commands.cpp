#include "app/ctl/commands.h"

#include "app/ctl/remote.h"

namespace daybook::ctl {
namespace {

Command wholeProgram() {
  const Parameters first{
      {.spelling = "--site SITE",
       .help = "The site's folder; by default $DAYBOOK_SITE, or else the current folder",
       .alias = "-s"},
      {"--json", "Print one JSON value, whatever the outcome"}};
  const Parameters last{
      {.spelling = "--help", .help = "Explain the command that it follows", .alias = "-h"},
      {"--version", "Show the version"}};
  Command all{
      .name = "daybookctl",
      .summary = "Run and control a Daybook site",
      .parameters = together({first, remoteOptions(), last}),
      .examples = {"-s shop init", "-s shop submit shop/sample.csv --group-by InvoiceNo --wait",
                   "-s shop status"}};

  const auto add = [&](const char* heading, std::vector<Command> commands) {
    for (Command& command : commands) {
      all.subcommands.emplace_back(std::move(command)).heading = heading;
    }
  };
  add("Setting up", {demoCommand(), initCommand(), applyCommand(), serveCommand()});
  add("Daily work", {statusCommand(), submitCommand(), intakeCommand(), drainCommand(),
                     monitorCommand(), jobCommand(), eventCommand(), dayCommand()});
  add("Support", {alarmCommand(), showCommand(), stuckCommand(), recordCommand(), registerCommand(),
                  journalCommand()});
  add("Other sites and systems", {pollCommand(), linkCommand(), brokerCommand()});
  add("Administration", {tokenCommand(), userCommand(), addressCommand(), verifyCommand(),
                         backupCommand(), restoreCommand(), archiveCommand()});
  return all;
}

}  // namespace

const Command& program() {
  static const Command all = wholeProgram();
  return all;
}

}  // namespace daybook::ctl
