#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace daybook {

struct Launch {
  // The file's path, then its arguments.
  std::vector<std::string> command;
  // These become the process's 0, 1, 2 and so on, and it inherits no other. None may be lower than
  // its place in the list.
  std::vector<int> descriptors;
  // Empty for this process's own.
  std::string folder;
  bool own_session = false;
};

struct Spawned {
  pid_t pid = 0;
  // As errno, if it was not started.
  int error = 0;
};

// Starts a process with no signal blocked or ignored, whatever this one does with them.
Spawned spawn(const Launch& launch);

}  // namespace daybook
