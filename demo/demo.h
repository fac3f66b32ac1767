#pragma once

#include <filesystem>
#include <memory>

namespace daybook {

// A shop in a temporary folder, with an engine of its own and tills that keep selling through it.
// It opens with a morning's trade behind it, and with trouble for an operator to mend. Starting
// takes a moment, so a window does it off its own thread. Destroying it removes the folder.
class Demo {
 public:
  Demo();
  Demo(const Demo&) = delete;
  Demo& operator=(const Demo&) = delete;
  ~Demo();

  std::filesystem::path folder() const;

 private:
  struct Shop;
  std::unique_ptr<Shop> shop_;
};

}  // namespace daybook
