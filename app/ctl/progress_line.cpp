#include "app/ctl/progress_line.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace daybook::ctl {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

bool canRedraw() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

ProgressLine::~ProgressLine() {
  if (drawn_) {
    std::fputs(erase_line, stderr);
  }
}

void ProgressLine::show(std::string_view label, std::int64_t done, std::int64_t total,
                        std::string_view detail) {
  if (!canRedraw()) {
    return;
  }
  constexpr std::int64_t cells = 24;
  std::string bar;
  if (total > 0) {
    done = std::clamp<std::int64_t>(done, 0, total);
    bar = fmt::format("[{:<{}}] {:3}%  ",
                      std::string(static_cast<std::size_t>(done * cells / total), '#'), cells,
                      done * 100 / total);
  }
  std::fputs(fmt::format("{}{:<10} {}{}", erase_line, label, bar, detail).c_str(), stderr);
  drawn_ = true;
}

}  // namespace daybook::ctl
