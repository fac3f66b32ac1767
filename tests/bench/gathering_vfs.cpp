#include "tests/bench/gathering_vfs.h"

#include <sqlite3.h>

#include <memory>
#include <string>

namespace daybook::bench {
namespace {

// The unix VFS takes less than 128 KiB in one write.
constexpr std::ptrdiff_t largest_write = std::ptrdiff_t{120} * 1024;

// Lies directly after the unix VFS's own file structure.
struct Gathered {
  sqlite3_io_methods methods;
  const sqlite3_io_methods* real = nullptr;
  sqlite3_int64 offset = 0;
  std::string bytes;
};

sqlite3_vfs& unixVfs() {
  static sqlite3_vfs* const vfs = sqlite3_vfs_find(nullptr);
  return *vfs;
}

Gathered* gatheredOf(sqlite3_file* file) {
  return reinterpret_cast<Gathered*>(reinterpret_cast<char*>(file) + unixVfs().szOsFile);
}

int writeGathered(sqlite3_file* file) {
  Gathered& held = *gatheredOf(file);
  if (held.bytes.empty()) {
    return SQLITE_OK;
  }
  const int status =
      held.real->xWrite(file, held.bytes.data(), static_cast<int>(held.bytes.size()), held.offset);
  held.bytes.clear();
  return status;
}

template <auto Method, class... Arguments>
int writeThen(sqlite3_file* file, Arguments... arguments) {
  const int status = writeGathered(file);
  return status != SQLITE_OK ? status : (gatheredOf(file)->real->*Method)(file, arguments...);
}

int gather(sqlite3_file* file, const void* data, int size, sqlite3_int64 offset) {
  Gathered& held = *gatheredOf(file);
  const std::ptrdiff_t held_size = std::ssize(held.bytes);
  if (offset != held.offset + held_size || held_size + size > largest_write) {
    if (const int status = writeGathered(file); status != SQLITE_OK) {
      return status;
    }
    held.offset = offset;
  }
  held.bytes.append(static_cast<const char*>(data), static_cast<std::size_t>(size));
  return SQLITE_OK;
}

int closeWal(sqlite3_file* file) {
  const int status = writeThen<&sqlite3_io_methods::xClose>(file);
  std::destroy_at(gatheredOf(file));
  return status;
}

int openGathering(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags,
                  int* out_flags) {
  const int status = unixVfs().xOpen(&unixVfs(), name, file, flags, out_flags);
  if (status != SQLITE_OK || (flags & SQLITE_OPEN_WAL) == 0) {
    return status;
  }
  sqlite3_io_methods& methods =
      std::construct_at(gatheredOf(file), Gathered{*file->pMethods, file->pMethods})->methods;
  methods.xWrite = gather;
  methods.xClose = closeWal;
  methods.xRead = writeThen<&sqlite3_io_methods::xRead>;
  methods.xSync = writeThen<&sqlite3_io_methods::xSync>;
  methods.xTruncate = writeThen<&sqlite3_io_methods::xTruncate>;
  methods.xFileSize = writeThen<&sqlite3_io_methods::xFileSize>;
  file->pMethods = &methods;
  return SQLITE_OK;
}

}  // namespace

const char* gatheringVfs() {
  static sqlite3_vfs vfs;
  if (vfs.zName == nullptr) {
    vfs = unixVfs();
    vfs.zName = "gathering";
    vfs.szOsFile += static_cast<int>(sizeof(Gathered));
    vfs.xOpen = openGathering;
    sqlite3_vfs_register(&vfs, 0);
  }
  return vfs.zName;
}

}  // namespace daybook::bench
