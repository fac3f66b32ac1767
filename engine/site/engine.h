#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "engine/values/time.h"

namespace daybook {

struct EngineOptions {
  std::filesystem::path folder;
  // False for the engine of one command: it runs monitors only while a client asks for them, and
  // serves no TCP.
  bool resident = true;
  // Whether it may start on a site that has never been applied.
  bool may_create = false;
  // In place of [api] listen.
  std::optional<std::string> listen;
  const Clock* clock = &systemClock();
};

// A site's engine, on threads of its own. All that it offers is reached through the site's socket,
// by a Client. Whatever it has acknowledged is on disk.
class Engine {
 public:
  // Gives nothing if another engine has the site. Otherwise it takes commands on return.
  static std::unique_ptr<Engine> tryStart(const EngineOptions& options);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  // Lets running work finish. The engine of a command also waits for the others that attached.
  ~Engine();

 private:
  class Parts;
  explicit Engine(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

}  // namespace daybook
