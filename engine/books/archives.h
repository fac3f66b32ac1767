#pragma once

#include <functional>

#include "engine/store/database.h"

// The old part of the log, which [history] keep has moved to files.
namespace daybook {

inline constexpr std::string_view archive_folder = "archive";

struct Archive {
  // "archive/2026-03-02-5f3a9c01.db"
  std::string path() const { return fmt::format("{}/{}", archive_folder, name); }

  std::int64_t last_position = 0;
  std::int64_t first_position = 0;
  std::string name;
  std::string sha256;
  std::int64_t transactions = 0;
};

std::optional<Archive> archiveHolding(Database& db, std::int64_t position);
// 0 if nothing is archived.
std::int64_t lastArchived(Database& db);
std::string sha256OfFile(const std::filesystem::path& file);

enum class Direction { forwards, backwards };
// Gets a database whose daybook_log has all the entries from `first` to `last`, and tells whether
// to go on.
using LogReader = std::function<bool(Database& holder, std::int64_t first, std::int64_t last)>;
// Reads a span of the log part by part, wherever it is kept. `db` is the site's own database.
void readLog(Database& db, std::int64_t first, std::int64_t last, const LogReader& read,
             Direction direction = Direction::forwards);

}  // namespace daybook
