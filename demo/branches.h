#pragma once

#include <filesystem>
#include <thread>

namespace daybook::demo {

// Three branches, in folders beside the shop's, which is their head office. They open in the
// background, and sell and poll until this is destroyed. Every few minutes one of them is cut off
// for a while, goes on selling, and then catches up.
class Branches {
 public:
  explicit Branches(const std::filesystem::path& head_office);

 private:
  std::jthread thread_;
};

}  // namespace daybook::demo
