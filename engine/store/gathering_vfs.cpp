#include "engine/store/gathering_vfs.h"

#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string>

#include "engine/values/limits.h"

namespace daybook {
namespace {

// The Unix VFS takes less than 128 KiB in one write.
constexpr std::size_t piece_bytes = 120 * limits::kibibyte;
// A WAL of this size is reused from its start, unless a reader or a large commit prevents that.
constexpr sqlite3_int64 usual_wal_bytes = 18 * limits::mebibyte;

// Lies directly after the underlying VFS's own structure for the file.
struct Gathered {
  sqlite3_io_methods methods;
  const sqlite3_io_methods* underlying;
  sqlite3_int64 offset = 0;
  std::string bytes;
  // As it was last seen. If it is wrong, only speed suffers.
  sqlite3_int64 file_size = 0;
};

sqlite3_vfs* underlying_vfs = nullptr;

Gathered* gatheredOf(sqlite3_file* file) {
  return reinterpret_cast<Gathered*>(reinterpret_cast<char*>(file) + underlying_vfs->szOsFile);
}

int writeGathered(sqlite3_file* file) {
  Gathered& held = *gatheredOf(file);
  if (held.bytes.empty()) {
    return SQLITE_OK;
  }
  const int result = held.underlying->xWrite(file, held.bytes.data(),
                                             static_cast<int>(held.bytes.size()), held.offset);
  held.offset += std::ssize(held.bytes);
  held.bytes.clear();
  return result;
}

template <auto Method, class... Args>
int afterWriting(sqlite3_file* file, Args... args) {
  const int result = writeGathered(file);
  return result == SQLITE_OK ? (gatheredOf(file)->underlying->*Method)(file, args...) : result;
}

int gather(sqlite3_file* file, const void* data, int amount, sqlite3_int64 offset) {
  Gathered& held = *gatheredOf(file);
  const auto size = static_cast<std::size_t>(amount);
  if (offset != held.offset + std::ssize(held.bytes) || held.bytes.size() + size > piece_bytes) {
    if (const int result = writeGathered(file); result != SQLITE_OK) {
      return result;
    }
  }
  if (held.bytes.empty()) {
    held.offset = offset;
  }
  held.bytes.append(static_cast<const char*>(data), size);
  return SQLITE_OK;
}

// A sync costs twice as much if the file has grown, so a WAL that has grown is doubled with zeros.
// They are no valid frame, and a failure to write them harms nothing.
void growAhead(sqlite3_file* file) {
  // Large, aligned writes leave large folios in the page cache, which are quicker to write again.
  static constexpr std::array<char, 64 * limits::kibibyte> zeros{};
  Gathered& held = *gatheredOf(file);
  const sqlite3_int64 end = held.offset;
  if (end <= held.file_size || held.underlying->xFileSize(file, &held.file_size) != SQLITE_OK) {
    return;
  }
  const sqlite3_int64 wanted = std::min(2 * end, usual_wal_bytes);
  while (held.file_size < wanted) {
    const auto size = static_cast<int>(std::ssize(zeros) - held.file_size % std::ssize(zeros));
    if (held.underlying->xWrite(file, zeros.data(), size, held.file_size) != SQLITE_OK) {
      return;
    }
    held.file_size += size;
  }
}

int syncGathered(sqlite3_file* file, int flags) {
  if (const int result = writeGathered(file); result != SQLITE_OK) {
    return result;
  }
  growAhead(file);
  return gatheredOf(file)->underlying->xSync(file, flags);
}

// What is still held was never synced, so it is of a commit that did not happen.
int closeGathering(sqlite3_file* file) {
  const sqlite3_io_methods* underlying = gatheredOf(file)->underlying;
  std::destroy_at(gatheredOf(file));
  file->pMethods = underlying;
  return underlying->xClose(file);
}

int openGathering(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags, int* out) {
  const int result = underlying_vfs->xOpen(underlying_vfs, name, file, flags, out);
  if (result != SQLITE_OK || (flags & SQLITE_OPEN_WAL) == 0) {
    return result;
  }
  sqlite3_io_methods& methods =
      std::construct_at(gatheredOf(file), Gathered{*file->pMethods, file->pMethods})->methods;
  methods.xWrite = gather;
  methods.xClose = closeGathering;
  methods.xRead = afterWriting<&sqlite3_io_methods::xRead>;
  methods.xSync = syncGathered;
  methods.xTruncate = afterWriting<&sqlite3_io_methods::xTruncate>;
  methods.xFileSize = afterWriting<&sqlite3_io_methods::xFileSize>;
  file->pMethods = &methods;
  return SQLITE_OK;
}

}  // namespace

const char* gatheringVfs() {
  static sqlite3_vfs vfs;
  static const char* const name = [] {
    underlying_vfs = sqlite3_vfs_find(nullptr);
    vfs = *underlying_vfs;
    vfs.zName = "daybook";
    vfs.szOsFile += static_cast<int>(sizeof(Gathered));
    vfs.xOpen = openGathering;
    sqlite3_vfs_register(&vfs, 0);
    return vfs.zName;
  }();
  return name;
}

}  // namespace daybook
