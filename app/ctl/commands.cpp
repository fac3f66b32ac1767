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
      statusCommand(),
      drainCommand(),
      monitorCommand(),
      showCommand(),
      stuckCommand(),
      dayCommand(),
      jobCommand(),
      brokerCommand(),
      journalCommand(),
      tokenCommand(),
      verifyCommand(),
      backupCommand(),
      restoreCommand(),
      archiveCommand(),
      demoCommand(),
  };
  // clang-format on
}

}  // namespace daybook::ctl
