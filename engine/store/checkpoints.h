#pragma once

#include <future>

#include "engine/store/database.h"

namespace daybook {

// Copies the WAL into the database, in place of SQLite's automatic checkpoint. For the writer.
//
// A second connection does most of that on another thread, while commits go on. The writer copies
// the last few frames itself, because the WAL starts again only if nothing was added meanwhile.
class Checkpoints {
 public:
  Checkpoints(Database& writer, std::filesystem::path file);
  Checkpoints(const Checkpoints&) = delete;
  Checkpoints& operator=(const Checkpoints&) = delete;
  ~Checkpoints();

  // Between these two, only the writer's connection writes to the database file.
  void holdBack();
  void release() { --holds_; }

 private:
  void afterCommit(int frames);
  int copyAside(int copied);

  Database& writer_;
  std::filesystem::path file_;
  std::optional<Database> aside_;
  // How many of the WAL's frames are in the database: as the running pass leaves it, and as known.
  std::future<int> pass_;
  int copied_ = 0;
  int passes_ = 0;
  int holds_ = 0;
};

}  // namespace daybook
