#include "engine/programs/spawn.h"

#include <spawn.h>
#include <unistd.h>

#include <csignal>

namespace daybook {

Spawned spawn(const Launch& launch) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int next = 0;
  for (const int descriptor : launch.descriptors) {
    posix_spawn_file_actions_adddup2(&actions, descriptor, next++);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, next);
  if (!launch.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
  }

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  const int session = launch.own_session ? POSIX_SPAWN_SETSID : 0;
  posix_spawnattr_setflags(
      &attributes, static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | session));

  std::vector<char*> arguments;
  arguments.reserve(launch.command.size() + 1);
  for (const std::string& argument : launch.command) {
    arguments.push_back(const_cast<char*>(argument.c_str()));
  }
  arguments.push_back(nullptr);

  Spawned spawned;
  spawned.error = posix_spawn(&spawned.pid, launch.command.front().c_str(), &actions, &attributes,
                              arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return spawned;
}

}  // namespace daybook
