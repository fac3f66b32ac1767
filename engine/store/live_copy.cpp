#include "engine/store/live_copy.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "engine/store/awaiting.h"
#include "engine/store/checkpoints.h"
#include "engine/store/files.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

// No page is larger, so none lies in two.
constexpr std::int64_t chunk_bytes = 64 * limits::kibibyte;
// What is left after the last round is copied while the writer waits.
constexpr std::size_t few_chunks = 128;
constexpr int most_passes = 16;

// Stands in for the methods of the writer's database file, to note the chunks that checkpoints
// write. Only the writer attaches and detaches it.
class WriteTap : public sqlite3_io_methods {
 public:
  WriteTap(Database& writer, Checkpoints& checkpoints)
      : sqlite3_io_methods(), file_(writer.file()), checkpoints_(checkpoints) {}
  WriteTap(const WriteTap&) = delete;
  WriteTap& operator=(const WriteTap&) = delete;
  // For an engine that stops before the writer comes to it.
  ~WriteTap() { detach(); }

  void attach() {
    if (underlying_ == nullptr) {
      checkpoints_.holdBack();
      underlying_ = std::exchange(file_->pMethods, this);
      static_cast<sqlite3_io_methods&>(*this) = *underlying_;
      xWrite = write;
    }
  }
  void detach() {
    if (underlying_ != nullptr) {
      file_->pMethods = std::exchange(underlying_, nullptr);
      checkpoints_.release();
    }
  }

  std::set<std::int64_t> takeWritten() {
    const std::lock_guard lock(mutex_);
    return std::exchange(written_, {});
  }

 private:
  // Noted after the write, so that a chunk which was read meanwhile is read again.
  static int write(sqlite3_file* file, const void* data, int amount, sqlite3_int64 offset) {
    const auto& tap = static_cast<const WriteTap&>(*file->pMethods);
    const int result = tap.underlying_->xWrite(file, data, amount, offset);
    const std::lock_guard lock(tap.mutex_);
    tap.written_.insert(offset / chunk_bytes);
    return result;
  }

  sqlite3_file* file_;
  Checkpoints& checkpoints_;
  const sqlite3_io_methods* underlying_ = nullptr;
  mutable std::mutex mutex_;
  mutable std::set<std::int64_t> written_;
};

// It reads through SQLite, because closing a descriptor of its own would drop the process's locks.
class ChunkCopy {
 public:
  ChunkCopy(const Store& store, const std::filesystem::path& target)
      : store_(store),
        source_(store.folder / database_name, Database::Access::read),
        name_(target.string()),
        target_(Descriptor::open(target, O_WRONLY | O_CREAT | O_EXCL)) {}

  std::int64_t size() {
    sqlite3_int64 bytes = 0;
    check(source_.file()->pMethods->xFileSize(source_.file(), &bytes));
    return bytes;
  }

  void copy(std::int64_t chunk) {
    if (store_.closing) {
      fail(ErrorCode::unavailable, "the engine is stopping");
    }
    const std::int64_t offset = chunk * chunk_bytes;
    bytes_.resize(
        static_cast<std::size_t>(std::clamp<std::int64_t>(size() - offset, 0, chunk_bytes)));
    check(source_.file()->pMethods->xRead(source_.file(), bytes_.data(),
                                          static_cast<int>(bytes_.size()), offset));
    ::lseek(target_.get(), offset, SEEK_SET);
    target_.write(bytes_, name_);
  }

 private:
  static void check(int result) {
    if (result != SQLITE_OK) {
      throw SqlError(result, sqlite3_errstr(result));
    }
  }

  const Store& store_;
  Database source_;
  std::string name_;
  Descriptor target_;
  std::string bytes_;
};

}  // namespace

void copyLive(Store& store, const std::filesystem::path& target) {
  ChunkCopy chunks(store, target);
  std::shared_ptr<WriteTap> tap;
  try {
    awaitAlone(store.writer, [&](Commit& commit) {
      tap = tap ? tap : std::make_shared<WriteTap>(commit.db(), store.writer.checkpoints());
      tap->attach();
    });
    for (std::int64_t chunk = 0, end = chunks.size(); chunk * chunk_bytes < end; ++chunk) {
      chunks.copy(chunk);
    }
    std::set<std::int64_t> stale = tap->takeWritten();
    for (int round = 0; stale.size() > few_chunks && round < most_passes; ++round) {
      std::ranges::for_each(stale, [&](std::int64_t chunk) { chunks.copy(chunk); });
      stale = tap->takeWritten();
    }
    awaitAlone(store.writer, [&](Commit& /*commit*/) {
      stale.merge(tap->takeWritten());
      std::ranges::for_each(stale, [&](std::int64_t chunk) { chunks.copy(chunk); });
      copyFile(walOf(store.folder / database_name), walOf(target));
      tap->detach();
    });
  } catch (const std::exception&) {
    if (tap) {
      store.writer.persist(
          {.run = [tap](Commit& /*commit*/) { tap->detach(); }, .mode = Command::Mode::alone});
    }
    throw;
  }
}

}  // namespace daybook
