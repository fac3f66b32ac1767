#include "engine/site/tenancy.h"

#include <fcntl.h>

#include "engine/store/site_lock.h"
#include "engine/store/store.h"

namespace daybook {
namespace {

void checkIsSite(const EngineOptions& options) {
  std::error_code error;
  if (std::filesystem::exists(options.folder / database_name, error)) {
    return;
  }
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
  return std::unique_ptr<Tenancy>(
      lock ? new Tenancy(options.folder / database_name, std::move(*lock)) : nullptr);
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
    std::error_code ignored;
    std::filesystem::remove(database_, ignored);
  }
}

}  // namespace daybook
