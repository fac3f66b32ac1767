#include "tests/durability/unreliable_disk.h"

#include <sqlite3.h>

#include <fstream>
#include <sstream>

namespace daybook::test {
namespace {

constexpr std::size_t sector_bytes = 512;

void put(std::string& file, std::size_t offset, std::optional<std::string_view> bytes) {
  if (!bytes) {
    file.resize(offset);
    return;
  }
  file.resize(std::max(file.size(), offset + bytes->size()));
  file.replace(offset, bytes->size(), *bytes);
}

std::string bytesOf(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace

struct UnreliableDisk::Vfs {
  // Lies after the system's own structure for the file.
  struct Opened {
    sqlite3_io_methods methods;
    const sqlite3_io_methods* system;
    File* file;
  };

  static inline sqlite3_vfs* system = nullptr;

  static Opened& opened(sqlite3_file* file) {
    return *reinterpret_cast<Opened*>(reinterpret_cast<char*>(file) + system->szOsFile);
  }

  static int write(sqlite3_file* file, const void* data, int amount, sqlite3_int64 offset) {
    UnreliableDisk& disk = instance();
    const std::lock_guard lock(disk.mutex_);
    const bool fails = disk.strikes();
    const std::size_t size = static_cast<std::size_t>(amount) / (fails ? 2 : 1);
    if (!disk.crashed_) {
      opened(file).file->unsynced.push_back(
          {static_cast<std::size_t>(offset), std::string(static_cast<const char*>(data), size)});
    }
    const int result = opened(file).system->xWrite(file, data, static_cast<int>(size), offset);
    return fails ? SQLITE_IOERR_WRITE : result;
  }

  static int truncate(sqlite3_file* file, sqlite3_int64 size) {
    UnreliableDisk& disk = instance();
    const std::lock_guard lock(disk.mutex_);
    if (!disk.crashed_) {
      opened(file).file->unsynced.push_back({static_cast<std::size_t>(size)});
    }
    return opened(file).system->xTruncate(file, size);
  }

  static int sync(sqlite3_file* file, int /*flags*/) {
    UnreliableDisk& disk = instance();
    const std::lock_guard lock(disk.mutex_);
    if (disk.strikes()) {
      return SQLITE_IOERR_FSYNC;
    }
    if (File& it = *opened(file).file; &it == &disk.files_.at(disk.folder_ / "daybook.db") &&
                                       disk.loses_checkpoint_.exchange(false)) {
      it.unsynced.clear();
      return SQLITE_IOERR_FSYNC;
    }
    if (!disk.crashed_ && !disk.ignores_syncs_) {
      File& it = *opened(file).file;
      for (const Write& each : std::exchange(it.unsynced, {})) {
        put(it.durable, each.offset, each.bytes);
      }
    }
    return SQLITE_OK;
  }

  static int open(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags, int* out) {
    const int result = system->xOpen(system, name, file, flags, out);
    UnreliableDisk& disk = instance();
    const std::lock_guard lock(disk.mutex_);
    const auto watched = disk.files_.find(name != nullptr ? name : "");
    if (result == SQLITE_OK && watched != disk.files_.end()) {
      Opened& it = opened(file) = {*file->pMethods, file->pMethods, &watched->second};
      it.methods.xWrite = write;
      it.methods.xTruncate = truncate;
      it.methods.xSync = sync;
      file->pMethods = &it.methods;
    }
    return result;
  }

  static int remove(sqlite3_vfs* /*vfs*/, const char* name, int sync_folder) {
    UnreliableDisk& disk = instance();
    const std::lock_guard lock(disk.mutex_);
    if (const auto watched = disk.files_.find(name);
        watched != disk.files_.end() && !disk.crashed_) {
      watched->second = {};
    }
    return system->xDelete(system, name, sync_folder);
  }
};

UnreliableDisk& UnreliableDisk::instance() {
  static UnreliableDisk disk;
  return disk;
}

UnreliableDisk::UnreliableDisk() {
  static sqlite3_vfs vfs;
  Vfs::system = sqlite3_vfs_find(nullptr);
  vfs = *Vfs::system;
  vfs.zName = "unreliable";
  vfs.szOsFile += static_cast<int>(sizeof(Vfs::Opened));
  vfs.xOpen = Vfs::open;
  vfs.xDelete = Vfs::remove;
  sqlite3_vfs_register(&vfs, 1);
}

void UnreliableDisk::watch(const std::filesystem::path& folder, std::uint32_t seed) {
  const std::lock_guard lock(mutex_);
  folder_ = std::filesystem::canonical(folder);
  random_.seed(seed);
  plan_.reset();
  crashed_ = false;
  files_.clear();
  for (const char* name : {"daybook.db", "daybook.db-wal"}) {
    files_[folder_ / name].durable = bytesOf(folder_ / name);
  }
}

void UnreliableDisk::plan(Fault fault, int operations) {
  const std::lock_guard lock(mutex_);
  plan_ = {fault, operations};
}

bool UnreliableDisk::strikes() {
  if (crashed_ || !plan_ || plan_->second-- > 0) {
    return false;
  }
  if (const Fault fault = std::exchange(plan_, {})->first; fault != Fault::error) {
    takePicture(fault);
  }
  return !crashed_;
}

void UnreliableDisk::crashNow(Fault fault) {
  const std::lock_guard lock(mutex_);
  plan_.reset();
  if (!crashed_) {
    takePicture(fault);
  }
}

bool UnreliableDisk::hasCrashed() const {
  const std::lock_guard lock(mutex_);
  return crashed_;
}

bool UnreliableDisk::hasPlan() const {
  const std::lock_guard lock(mutex_);
  return plan_.has_value();
}

void UnreliableDisk::takePicture(Fault fault) {
  crashed_ = true;
  calls_logged_ = bytesOf(folder_ / "probe.log").rfind('\n') + 1;
  if (fault != Fault::power_cut) {
    return;
  }
  // Nothing, everything, or nearly everything, as well as half.
  const auto percent_kept = std::array{0U, 50U, 97U, 100U}[random_() % 4];
  for (auto& [name, file] : files_) {
    for (const Write& each : std::exchange(file.unsynced, {})) {
      if (!each.bytes && random_() % 100 < percent_kept) {
        put(file.durable, each.offset, std::nullopt);
      }
      for (std::size_t at = 0; each.bytes && at < each.bytes->size();) {
        const std::size_t size = sector_bytes - (each.offset + at) % sector_bytes;
        if (random_() % 100 < percent_kept) {
          put(file.durable, each.offset + at, std::string_view(*each.bytes).substr(at, size));
        }
        at += size;
      }
    }
  }
}

void UnreliableDisk::reboot() {
  const std::lock_guard lock(mutex_);
  for (const auto& [name, file] : files_) {
    std::string bytes = file.durable;
    for (const Write& each : file.unsynced) {
      put(bytes, each.offset, each.bytes);
    }
    std::ofstream(name, std::ios::binary) << bytes;
  }
  std::error_code no_calls_yet;
  std::filesystem::resize_file(folder_ / "probe.log", calls_logged_, no_calls_yet);
  crashed_ = false;
}

}  // namespace daybook::test
