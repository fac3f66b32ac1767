#pragma once

#include "engine/store/database.h"

// How Daybook marks its databases. docs/format.md describes them.
namespace daybook {

// "DYBK"
inline constexpr std::int64_t application_id = 0x4459424b;
inline constexpr std::int64_t format_version = 1;

std::int64_t formatOf(Database& db);

// Refuses a database of another program or of a newer format. `name` is for the error.
void checkFormat(Database& db, std::string_view name);

// What a file is by its first bytes. A `site` may have a WAL beside it, and a `backup` has none.
enum class FileKind { other, site, backup };
FileKind kindOfFile(const std::filesystem::path& file);

}  // namespace daybook
