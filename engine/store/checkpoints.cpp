#include "engine/store/checkpoints.h"

#include <sqlite3.h>

#include "engine/values/limits.h"

namespace daybook {
namespace {

// Checkpoints are rare, because a sync over blocks that the WAL already has is the cheaper one.
constexpr int first_frames = 3500;
// From here on the writer waits, so a slow disk cannot make the WAL grow without end.
constexpr int most_frames = 8000;
constexpr int few_frames = 300;
constexpr int passes_aside = 3;

// Has the next checkpoint begin with the first frame. SQLite's documented WAL format keeps the
// count of copied frames, nBackfill, at byte 96 of the index.
void forgetCopiedFrames(sqlite3_file* database) {
  volatile void* index = nullptr;
  if (database->pMethods->xShmMap(database, 0, 32 * limits::kibibyte, 0, &index) == SQLITE_OK &&
      index != nullptr) {
    static_cast<volatile std::uint32_t*>(index)[96 / sizeof(std::uint32_t)] = 0;
  }
}

// Gives how many frames are in the database. After a failure the rest are still in the WAL.
int copyFrames(Database& db, int copied_before) {
  int copied = 0;
  sqlite3_wal_checkpoint_v2(db.handle(), "main", SQLITE_CHECKPOINT_PASSIVE, nullptr, &copied);
  // SQLite counts a part of the WAL as copied before it is synced, and a sync that fails may drop
  // what it was given.
  if (sqlite3_file* database = db.file();
      copied > 0 && copied != copied_before &&
      database->pMethods->xSync(database, SQLITE_SYNC_NORMAL) != SQLITE_OK) {
    forgetCopiedFrames(database);
    return 0;
  }
  return copied;
}

}  // namespace

Checkpoints::Checkpoints(Database& writer, std::filesystem::path file)
    : writer_(writer), file_(std::move(file)) {
  const auto hook = [](void* self, sqlite3* /*connection*/, const char* /*schema*/, int frames) {
    static_cast<Checkpoints*>(self)->afterCommit(frames);
    return SQLITE_OK;
  };
  sqlite3_wal_hook(writer_.handle(), hook, this);
}

Checkpoints::~Checkpoints() {
  sqlite3_wal_hook(writer_.handle(), nullptr, nullptr);
}

void Checkpoints::holdBack() {
  ++holds_;
  if (pass_.valid()) {
    pass_.wait();
  }
}

// A pass begins only once the last has ended, and with frames left to copy, so no commit can start
// the WAL again just then. SQLite before 3.51.3 may lose pages if one does.
void Checkpoints::afterCommit(int frames) {
  const bool has_time = frames < most_frames;
  if (pass_.valid()) {
    if (has_time && pass_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) {
      return;
    }
    copied_ = pass_.get();
  }
  if (frames < first_frames) {
    copied_ = passes_ = 0;
  } else if (has_time && holds_ == 0 && frames - copied_ > few_frames && passes_ < passes_aside) {
    ++passes_;
    pass_ = std::async(&Checkpoints::copyAside, this, copied_);
  } else {
    copied_ = copyFrames(writer_, copied_);
    if (copied_ == frames) {
      copied_ = passes_ = 0;
    }
  }
}

int Checkpoints::copyAside(int copied) {
  try {
    if (!aside_) {
      aside_.emplace(file_, Database::Access::write);
    }
    // Only a read opens the WAL.
    aside_->execute("PRAGMA synchronous = FULL; PRAGMA user_version");
    return copyFrames(*aside_, copied);
  } catch (const std::exception&) {
    // The writer then does it all.
    return copied;
  }
}

}  // namespace daybook
