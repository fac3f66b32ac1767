#include "engine/site/tenancy.h"

#include <fcntl.h>

#include "engine/store/damage.h"
#include "engine/store/files.h"
#include "engine/store/site_lock.h"
#include "engine/store/store.h"
#include "engine/upkeep/replacement.h"

namespace daybook {
namespace {

// SQLite would take it for a new database, and delete its WAL.
void checkNotLost(const std::filesystem::path& folder) {
  const std::filesystem::path database = folder / database_name;
  std::error_code ignored;
  if (std::filesystem::exists(database, ignored)) {
    if (std::filesystem::file_size(database, ignored) == 0) {
      fail(ErrorCode::unavailable,
           "daybook.db is empty; remove it if the site has never been used, or else {}",
           damage_advice);
    }
  } else if (std::filesystem::exists(folder / restoring_name, ignored)) {
    fail(ErrorCode::refused, "a restore of {} was interrupted; run it again", folder.string());
  } else if (std::filesystem::exists(walOf(database), ignored)) {
    fail(ErrorCode::refused,
         "daybook.db is missing; put it back, or run `daybookctl restore BACKUP`. To begin again "
         "with empty books, remove daybook.db-wal");
  }
}

void checkIsSite(const EngineOptions& options) {
  std::error_code error;
  if (std::filesystem::exists(options.folder / database_name, error)) {
    return;
  }
  checkNotLost(options.folder);
  const std::string folder = options.folder.string();
  if (error) {
    fail(ErrorCode::refused, "cannot open {}: {}", folder, error.message());
  }
  if (!std::filesystem::exists(options.folder / "site.toml", error)) {
    fail(ErrorCode::not_found, "{} is not a site: it has no site.toml; make one with init", folder);
  }
  if (!options.may_create) {
    fail(ErrorCode::not_found, "the site in {} has not been applied yet; run apply", folder);
  }
}

}  // namespace

std::unique_ptr<Tenancy> Tenancy::tryTake(const EngineOptions& options) {
  checkIsSite(options);
  std::optional<Descriptor> lock = tryLockSite(options.folder);
  if (!lock) {
    return nullptr;
  }
  checkNotLost(options.folder);
  return std::unique_ptr<Tenancy>(new Tenancy(options.folder / database_name, std::move(*lock)));
}

Tenancy::Tenancy(std::filesystem::path database, Descriptor lock)
    : database_(std::move(database)),
      lock_(std::move(lock)),
      is_new_(!std::filesystem::exists(database_)) {
  if (is_new_) {
    // SQLite would make it readable by everyone. Its other files take this one's mode.
    Descriptor::open(database_, O_WRONLY | O_CREAT);
  }
}

Tenancy::~Tenancy() {
  if (is_new_) {
    removeDatabase(database_);
  }
}

}  // namespace daybook
