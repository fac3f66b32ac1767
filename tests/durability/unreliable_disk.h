#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <random>

struct sqlite3_file;
struct sqlite3_vfs;

namespace daybook::test {

// SQLite's default VFS, once this exists, which must be before the process's first engine. The real
// files stand for the system's cache; what has reached the disk of daybook.db and its WAL is kept
// here.
//
// A crash only takes a picture. The engine runs on in a future that never happened, and can so be
// stopped in the usual way; reboot() then puts the picture in the files' place.
class UnreliableDisk {
 public:
  enum class Fault {
    kill,       // the cache survives, and is still not on the disk
    power_cut,  // each sector that was written since the last sync is old or new, by chance
    error,      // one write or sync fails, and a write may be half done
  };

  static UnreliableDisk& instance();

  // Takes the folder's database, which no engine has open, as being wholly on the disk.
  void watch(const std::filesystem::path& folder, std::uint32_t seed);
  // The fault comes in place of the write or sync after that many more.
  void plan(Fault fault, int operations);
  void crashNow(Fault fault);
  bool hasCrashed() const;
  bool hasPlan() const;
  // Once the engine has stopped.
  void reboot();

  // The next sync of daybook.db fails and drops what it was given, as Linux may. Those after it
  // work.
  void loseNextCheckpoint() { loses_checkpoint_ = true; }
  bool hasLostCheckpoint() const { return !loses_checkpoint_; }
  // To show that the simulation notices.
  void ignoreSyncs(bool ignore) { ignores_syncs_ = ignore; }

 private:
  struct Vfs;
  // With no bytes, it truncates the file.
  struct Write {
    std::size_t offset = 0;
    std::optional<std::string> bytes;
  };
  struct File {
    std::string durable;
    std::vector<Write> unsynced;
  };

  UnreliableDisk();
  // Whether the operation in hand is to fail.
  bool strikes();
  void takePicture(Fault fault);

  mutable std::recursive_mutex mutex_;
  std::filesystem::path folder_;
  std::mt19937 random_;
  std::map<std::string, File> files_;
  std::optional<std::pair<Fault, int>> plan_;
  bool crashed_ = false;
  bool ignores_syncs_ = false;
  std::atomic<bool> loses_checkpoint_ = false;
  // The calls of outside programs after the crash never happened either.
  std::uintmax_t calls_logged_ = 0;
};

}  // namespace daybook::test
