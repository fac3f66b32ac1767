#pragma once

#include <optional>
#include <string_view>

#include "engine/values/descriptor.h"

namespace daybook::host {

// The host's end never blocks. The program's end does, as programs expect.
struct Pipe {
  static Pipe toProgram();
  static Pipe fromProgram();

  Descriptor ours;
  Descriptor theirs;
};

// What can be read now, up to all that a pipe holds, or nothing once the other end is closed. It
// lasts until the next call.
std::optional<std::string_view> readWaiting(int descriptor);

}  // namespace daybook::host
