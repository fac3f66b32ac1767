#pragma once

#include <filesystem>

#include "engine/values/descriptor.h"

// Databases as files, for backups and archives. Nothing here may be given a database that this
// process has open: closing a descriptor of a file drops all the process's locks on it.
namespace daybook {

std::filesystem::path suffixed(std::filesystem::path file, std::string_view suffix);
std::filesystem::path walOf(const std::filesystem::path& database);

// The copy is the owner's alone.
void copyFile(const std::filesystem::path& from, const std::filesystem::path& to);
// A file or a folder.
void syncToDisk(const std::filesystem::path& path);
// Replaces `to`, if there is one.
void moveDurably(const std::filesystem::path& from, const std::filesystem::path& to);
// With the files that SQLite keeps beside it.
void removeDatabase(const std::filesystem::path& database);

// A database in the making. It is removed unless it has been moved to its place.
class Draft {
 public:
  explicit Draft(std::filesystem::path file) : file_(std::move(file)) { removeDatabase(file_); }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { removeDatabase(file_); }

  const std::filesystem::path& file() const { return file_; }

 private:
  std::filesystem::path file_;
};

}  // namespace daybook
