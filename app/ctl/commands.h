#pragma once

#include "app/ctl/command.h"

// Each is defined in a *_command.cpp or *_commands.cpp, and listed in commands.cpp.
namespace daybook::ctl {

Command initCommand();
Command applyCommand();
Command serveCommand();
Command submitCommand();
Command intakeCommand();
Command statusCommand();
Command drainCommand();
Command monitorCommand();
Command showCommand();
Command stuckCommand();
Command eventCommand();
Command dayCommand();
Command jobCommand();
Command recordCommand();
Command alarmCommand();
Command registerCommand();
Command brokerCommand();
Command journalCommand();
Command tokenCommand();
Command userCommand();
Command addressCommand();
Command pollCommand();
Command linkCommand();
Command verifyCommand();
Command backupCommand();
Command restoreCommand();
Command archiveCommand();
Command demoCommand();

}  // namespace daybook::ctl
