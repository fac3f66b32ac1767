#pragma once

#include <thread>

#include "engine/dispatch/dispatch.h"
#include "engine/loop/folder_watch.h"

namespace daybook {

// Raises an event for each way in which a watched folder differs from what the store knows of it.
// The event and the new knowledge share a commit, so none is lost or repeated, however long the
// engine was down. The system's notices only tell it when to look.
class FileEvents {
 public:
  FileEvents(Store& store, Catalog& catalog, Dispatch& dispatch);

  // A resident engine goes on watching; that of a command looks once, before this returns.
  void start(bool resident);
  // Blocks, and needs the loop to be running.
  void stop();

 private:
  // By name: a text that changes whenever the file does.
  using Stamps = std::map<std::string, std::string>;
  struct Difference;

  void adopt(Commit& commit, const Definitions& previous);
  // Whether some file is still being written, or could not be dealt with.
  bool look();
  bool lookAt(const EventSpecification& event, Stamps& known);
  void report(const EventSpecification& event, std::span<const Difference> differences);

  Store& store_;
  Catalog& catalog_;
  Dispatch& dispatch_;
  bool resident_ = false;
  FolderWatch watch_;
  std::shared_ptr<const Definitions> definitions_;
  std::map<std::string, Stamps> known_;
  std::string last_trouble_;
  std::jthread thread_;
};

}  // namespace daybook
