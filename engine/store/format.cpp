#include "engine/store/format.h"

#include <fcntl.h>

#include "engine/values/descriptor.h"

namespace daybook {

std::int64_t formatOf(Database& db) {
  return *db.value<std::int64_t>("PRAGMA user_version");
}

void checkFormat(Database& db, std::string_view name) {
  if (db.value<std::int64_t>("PRAGMA application_id") != application_id) {
    fail(ErrorCode::refused, "{} is not a Daybook database", name);
  }
  if (const auto version = formatOf(db); version > format_version) {
    fail(ErrorCode::refused,
         "{} has format {}, and this Daybook reads up to {}; use a newer Daybook", name, version,
         format_version);
  }
}

FileKind kindOfFile(const std::filesystem::path& file) {
  constexpr std::size_t header_bytes = 100;
  constexpr std::size_t journal_kind_at = 18;
  constexpr std::size_t application_id_at = 68;
  const std::string header =
      Descriptor::open(file, O_RDONLY | O_NONBLOCK).read(header_bytes, file.string());
  if (header.size() < header_bytes || !header.starts_with("SQLite format 3")) {
    return FileKind::other;
  }
  // Until its first checkpoint, a site's application id is in the WAL alone.
  if (header[journal_kind_at] == 2) {
    return FileKind::site;
  }
  return header.substr(application_id_at, 4) == "DYBK" ? FileKind::backup : FileKind::other;
}

}  // namespace daybook
