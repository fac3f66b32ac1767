#include "engine/client/file_submission.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "engine/values/limits.h"

namespace daybook {
namespace {

// 0 for a pipe.
std::int64_t sizeOf(const Descriptor& file) {
  struct stat status {};
  return ::fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

}  // namespace

protocol::FileProgress submitFile(Client& client, const Descriptor& file, const std::string& name,
                                  const protocol::FileOptions& options,
                                  const OnFileProgress& on_progress) {
  protocol::FileProgress progress{.total = sizeOf(file)};
  if (std::cmp_greater(progress.total, limits::file_bytes)) {
    fail(ErrorCode::too_large, "{} is larger than 1 GiB; split it", name);
  }
  const std::string upload = client.call(protocol::BeginUpload{printable(name)}).upload;
  for (std::string part; !(part = file.read(limits::mebibyte, name)).empty();) {
    progress.done += std::ssize(part);
    client.call(protocol::AppendUpload{upload, std::move(part)});
    if (!on_progress(progress)) {
      client.call(protocol::CancelUpload{upload});
      return progress;
    }
  }
  client.call(protocol::SubmitUpload{options, upload});

  std::optional<protocol::FileStage> cancelled_at;
  while ((progress = client.call(protocol::FollowUpload{upload})).stage !=
         protocol::FileStage::finished) {
    if (!cancelled_at && !on_progress(progress)) {
      cancelled_at = progress.stage;
      client.call(protocol::CancelUpload{upload});
    }
  }
  progress.stage =
      cancelled_at.value_or(progress.cancelled ? protocol::FileStage::accepting : progress.stage);
  return progress;
}

protocol::FileOutline outlineFile(Client& client, const std::filesystem::path& path,
                                  const std::optional<std::string>& encoding) {
  std::string head = Descriptor::open(path, O_RDONLY).read(64 * limits::kibibyte, path.string());
  return client.call(protocol::OutlineFile{encoding, std::move(head)});
}

}  // namespace daybook
