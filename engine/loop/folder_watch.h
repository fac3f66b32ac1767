#pragma once

#include <chrono>
#include <set>

#include "engine/values/descriptor.h"

namespace daybook {

// Sleeps until something happens in one of some folders. Only wake() is for other threads.
class FolderWatch {
 public:
  FolderWatch();

  // Harmless to repeat. Gives a number for the folder, or -1 if the system has no watch to spare.
  int watch(const std::filesystem::path& folder);
  void wait(std::chrono::milliseconds most);
  void wake() const;

  // Whether it was seen to be written to, and not yet closed.
  bool isBeingWritten(int folder, const std::string& name);

 private:
  void takeEvents();

  Descriptor events_;
  Descriptor bell_;
  std::set<std::pair<int, std::string>> being_written_;
};

}  // namespace daybook
