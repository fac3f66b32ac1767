#include "engine/intake/scratch_file.h"

#include <fcntl.h>
#include <unistd.h>

#include "engine/values/error.h"
#include "engine/values/limits.h"

namespace daybook::intake {

Descriptor unnamedFile(const std::filesystem::path& folder) {
  std::string path = folder / ".scratch-XXXXXX";
  Descriptor file(::mkostemp(path.data(), O_CLOEXEC));
  if (!file || ::unlink(path.c_str()) != 0) {
    failWithErrno(ErrorCode::unavailable, "cannot make a temporary file in " + folder.string());
  }
  return file;
}

void ScratchFile::append(std::initializer_list<std::string_view> parts) {
  if (tail_.size() >= limits::mebibyte) {
    if (!file_) {
      file_ = unnamedFile(folder_);
    }
    file_.write(tail_, "a temporary file");
    written_ += tail_.size();
    tail_.clear();
  }
  for (const std::string_view part : parts) {
    tail_.append(part);
  }
}

void ScratchFile::read(std::uint64_t offset, std::size_t most, std::string& bytes) const {
  if (offset >= written_) {
    bytes.assign(tail_, offset - written_, most);
    return;
  }
  bytes.resize(std::min(most, written_ - offset));
  if (::pread(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset)) !=
      std::ssize(bytes)) {
    failWithErrno(ErrorCode::unavailable, "cannot read a temporary file");
  }
}

void ScratchFile::patch(std::uint64_t offset, std::string_view bytes) {
  if (offset >= written_) {
    tail_.replace(offset - written_, bytes.size(), bytes);
  } else if (::pwrite(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset)) !=
             std::ssize(bytes)) {
    failWithErrno(ErrorCode::unavailable, "cannot write a temporary file");
  }
}

}  // namespace daybook::intake
