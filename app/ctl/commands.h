#pragma once

#include "app/ctl/command.h"

// Each is defined in a *_command.cpp or *_commands.cpp, and listed in commands.cpp.
namespace daybook::ctl {

Command initCommand();
Command applyCommand();
Command serveCommand();
Command submitCommand();
Command statusCommand();
Command drainCommand();
Command monitorCommand();
Command showCommand();
Command stuckCommand();
Command dayCommand();
Command jobCommand();
Command brokerCommand();
Command journalCommand();
Command tokenCommand();
Command verifyCommand();
Command backupCommand();
Command restoreCommand();
Command archiveCommand();
Command demoCommand();

}  // namespace daybook::ctl
