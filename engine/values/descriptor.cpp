#include "engine/values/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "engine/values/error.h"
#include "engine/values/limits.h"

namespace daybook {

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    ::close(number_);
  }
}

Descriptor Descriptor::open(const std::filesystem::path& path, int flags) {
  Descriptor opened(::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!opened) {
    const ErrorCode code = errno == ENOENT ? ErrorCode::not_found : ErrorCode::refused;
    failWithErrno(code, "cannot open " + path.string());
  }
  return opened;
}

std::string Descriptor::read(std::size_t most, std::string_view name) const {
  std::string bytes;
  std::size_t size = 0;
  while (size < most) {
    if (size == bytes.size()) {
      bytes.resize(std::min(most, std::max(size * 4, 16 * limits::kibibyte)));
    }
    const ssize_t count = ::read(number_, &bytes[size], bytes.size() - size);
    if (count == 0) {
      break;
    }
    if (count < 0 && errno != EINTR) {
      failWithErrno(ErrorCode::refused, fmt::format("cannot read {}", name));
    }
    size += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
  bytes.resize(size);
  return bytes;
}

void Descriptor::write(std::string_view bytes, std::string_view name) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(number_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) {
      failWithErrno(ErrorCode::unavailable, fmt::format("cannot write {}", name));
    }
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
}

}  // namespace daybook
