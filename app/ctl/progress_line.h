#pragma once

#include <cstdint>
#include <string_view>

namespace daybook::ctl {

// One line on stderr that is redrawn in place and erased at the end. Off a terminal it is silent.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  // With a total of 0, which means unknown, there is no bar.
  void show(std::string_view label, std::int64_t done, std::int64_t total, std::string_view detail);

 private:
  bool drawn_ = false;
};

}  // namespace daybook::ctl
