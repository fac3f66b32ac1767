#pragma once

#include <mutex>

#include "engine/store/database.h"

namespace daybook {

// The connections that only read. Any thread may borrow one, though not a thread of the engine's
// loop, which must not wait for the disk.
class Readers {
 public:
  // A connection that sees one commit throughout. Keep it briefly: the WAL grows meanwhile.
  class Snapshot {
   public:
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;
    ~Snapshot();

    Database& db() const { return *db_; }

   private:
    friend class Readers;
    explicit Snapshot(Readers& readers);

    Readers& readers_;
    std::unique_ptr<Database> db_;
  };

  explicit Readers(std::filesystem::path file) : file_(std::move(file)) {}

  Snapshot snapshot() { return Snapshot(*this); }

 private:
  std::filesystem::path file_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Database>> idle_;
};

}  // namespace daybook
