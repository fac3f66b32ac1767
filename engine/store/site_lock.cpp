#include "engine/store/site_lock.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "engine/values/error.h"

namespace daybook {
namespace {

// Root would run the owner's programs with its own rights, and leave files that the owner's engine
// cannot open.
void checkIsOurs(const Descriptor& lock, const std::filesystem::path& folder) {
  struct stat status {};
  if (::geteuid() == 0 && ::fstat(lock.get(), &status) == 0 && status.st_uid != 0) {
    fail(ErrorCode::refused,
         "{} is another user's site, and has no engine running; run this as its owner, as with "
         "`sudo -u '#{}'`",
         folder.string(), status.st_uid);
  }
}

}  // namespace

std::optional<std::string_view> networkFileSystem(long type) {
  switch (static_cast<std::uint32_t>(type)) {
    case NFS_SUPER_MAGIC:
      return "NFS";
    case SMB_SUPER_MAGIC:
    case SMB2_SUPER_MAGIC:
    case CIFS_SUPER_MAGIC:
      return "SMB";
    case AFS_SUPER_MAGIC:
    case AFS_FS_MAGIC:
      return "AFS";
    case CEPH_SUPER_MAGIC:
      return "Ceph";
    case CODA_SUPER_MAGIC:
      return "Coda";
    default:
      return std::nullopt;
  }
}

std::optional<Descriptor> tryLockSite(const std::filesystem::path& folder) {
  struct statfs disk {};
  if (::statfs(folder.c_str(), &disk) != 0) {
    failWithErrno(ErrorCode::not_found, folder.string());
  }
  if (const auto share = networkFileSystem(disk.f_type)) {
    fail(ErrorCode::refused,
         "{} is on a network share ({}), where locks and syncs cannot be trusted; keep the site "
         "on a local disk",
         folder.string(), *share);
  }
  Descriptor lock = Descriptor::open(folder / "daybook.lock", O_RDWR | O_CREAT);
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) == 0) {
    checkIsOurs(lock, folder);
    return lock;
  }
  if (errno != EWOULDBLOCK) {
    failWithErrno(ErrorCode::unavailable, "daybook.lock");
  }
  return std::nullopt;
}

}  // namespace daybook
