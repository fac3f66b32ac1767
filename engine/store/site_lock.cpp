#include "engine/store/site_lock.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/vfs.h>

#include "engine/values/error.h"

namespace daybook {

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
    return lock;
  }
  if (errno != EWOULDBLOCK) {
    failWithErrno(ErrorCode::unavailable, "daybook.lock");
  }
  return std::nullopt;
}

}  // namespace daybook
