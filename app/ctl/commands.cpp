#include "app/ctl/commands.h"

namespace daybook::ctl {

std::vector<Command> allCommands() {
  // One a line, so that additions merge cleanly.
  // clang-format off
  return {
      initCommand(),
      applyCommand(),
      serveCommand(),
      submitCommand(),
      intakeCommand(),
      statusCommand(),
      drainCommand(),
      monitorCommand(),
      showCommand(),
      stuckCommand(),
      eventCommand(),
      dayCommand(),
      jobCommand(),
      recordCommand(),
      alarmCommand(),
      registerCommand(),
      brokerCommand(),
      journalCommand(),
      pollCommand(),
      linkCommand(),
      tokenCommand(),
      userCommand(),
      addressCommand(),
      verifyCommand(),
      backupCommand(),
      restoreCommand(),
      archiveCommand(),
      demoCommand(),
  };
  // clang-format on
}

}  // namespace daybook::ctl
