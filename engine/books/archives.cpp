#include "engine/books/archives.h"

#include <fcntl.h>

#include "engine/books/sha256.h"
#include "engine/store/damage.h"
#include "engine/values/descriptor.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

bool readArchive(Database& db, const Archive& archive, std::int64_t first, std::int64_t last,
                 const LogReader& read) {
  const std::filesystem::path site =
      db.value<std::string>("SELECT file FROM pragma_database_list WHERE name = 'main'").value();
  const std::filesystem::path file = site.parent_path() / archive.path();
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
    fail(ErrorCode::refused, "that is archived in {}, which is missing; put the file back",
         archive.path());
  }
  try {
    Database holder(file, Database::Access::read);
    return read(holder, first, last);
  } catch (const SqlError& error) {
    fail(ErrorCode::refused, "{} cannot be read: {}", archive.path(), reasonOf(error));
  }
}

}  // namespace

std::optional<Archive> archiveHolding(Database& db, std::int64_t position) {
  Rows row =
      db.query("SELECT * FROM daybook_archives WHERE last_position >= ? ORDER BY 1", position);
  if (!row.next()) {
    return std::nullopt;
  }
  Archive it;
  row.into(it.last_position, it.first_position, it.name, it.sha256, it.transactions);
  return it;
}

std::int64_t lastArchived(Database& db) {
  return db.value<std::int64_t>("SELECT max(last_position) FROM daybook_archives").value_or(0);
}

std::string sha256OfFile(const std::filesystem::path& file) {
  const Descriptor source = Descriptor::open(file, O_RDONLY);
  Sha256 hash;
  for (std::string bytes; !(bytes = source.read(limits::mebibyte, file.string())).empty();) {
    hash.add(bytes);
  }
  return hexadecimal(hash.digest());
}

void readLog(Database& db, std::int64_t first, std::int64_t last, const LogReader& read,
             Direction direction) {
  const bool forwards = direction == Direction::forwards;
  const std::int64_t archived = lastArchived(db);
  for (first = std::max<std::int64_t>(first, 1); first <= last;) {
    const std::optional<Archive> archive = archiveHolding(db, forwards ? first : last);
    const std::int64_t from = std::max(first, archive ? archive->first_position : archived + 1);
    const std::int64_t to = archive ? std::min(last, archive->last_position) : last;
    if (!(archive ? readArchive(db, *archive, from, to, read) : read(db, from, to)) ||
        (from == first && to == last)) {
      return;
    }
    (forwards ? first : last) = forwards ? to + 1 : from - 1;
  }
}

}  // namespace daybook
