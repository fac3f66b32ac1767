#include "app/host/pipe.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "engine/values/error.h"
#include "engine/values/limits.h"

namespace daybook::host {
namespace {

Pipe makePipe(std::size_t our_end) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    failWithErrno(ErrorCode::unavailable, "cannot make a pipe");
  }
  fcntl(ends.at(our_end), F_SETFL, O_NONBLOCK);
  return {.ours = Descriptor(ends.at(our_end)), .theirs = Descriptor(ends.at(1 - our_end))};
}

}  // namespace

Pipe Pipe::toProgram() {
  return makePipe(1);
}

Pipe Pipe::fromProgram() {
  return makePipe(0);
}

std::optional<std::string_view> readWaiting(int descriptor) {
  // A pipe holds 16 pages, which on some processors are of 64 KiB.
  static std::array<char, limits::mebibyte> buffer;
  const ssize_t count = read(descriptor, buffer.data(), buffer.size());
  if (count > 0) {
    return std::string_view(buffer.data(), static_cast<std::size_t>(count));
  }
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) {
    return std::string_view();
  }
  return std::nullopt;
}

}  // namespace daybook::host
