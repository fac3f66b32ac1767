#include "engine/store/files.h"

#include <fcntl.h>
#include <unistd.h>

#include "engine/values/error.h"
#include "engine/values/limits.h"

namespace daybook {

std::filesystem::path suffixed(std::filesystem::path file, std::string_view suffix) {
  return file += suffix;
}

std::filesystem::path walOf(const std::filesystem::path& database) {
  return suffixed(database, "-wal");
}

void copyFile(const std::filesystem::path& from, const std::filesystem::path& to) {
  const Descriptor source = Descriptor::open(from, O_RDONLY);
  const Descriptor target = Descriptor::open(to, O_WRONLY | O_CREAT | O_TRUNC);
  for (std::string bytes; !(bytes = source.read(64 * limits::kibibyte, from.string())).empty();) {
    target.write(bytes, to.string());
  }
}

void syncToDisk(const std::filesystem::path& path) {
  if (::fsync(Descriptor::open(path, O_RDONLY).get()) != 0) {
    failWithErrno(ErrorCode::unavailable, "cannot write " + path.string());
  }
}

void moveDurably(const std::filesystem::path& from, const std::filesystem::path& to) {
  syncToDisk(from);
  if (::rename(from.c_str(), to.c_str()) != 0) {
    failWithErrno(ErrorCode::refused, "cannot write " + to.string());
  }
  syncToDisk(to.parent_path());
  if (from.parent_path() != to.parent_path()) {
    syncToDisk(from.parent_path());
  }
}

void removeDatabase(const std::filesystem::path& database) {
  for (const std::string_view suffix : {"-wal", "-shm", "-journal", ""}) {
    ::unlink(suffixed(database, suffix).c_str());
  }
}

}  // namespace daybook
