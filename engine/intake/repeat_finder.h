#pragma once

#include <functional>
#include <vector>

#include "engine/intake/scratch_file.h"

namespace daybook::intake {

// Finds the keys that a file uses more than once. A table of them all could outgrow the file, so
// their hashes are dealt into piles on disk, and one pile at a time is sorted.
class RepeatFinder {
 public:
  explicit RepeatFinder(const std::filesystem::path& folder) : spilled_(folder), piles_(256) {}

  void add(std::uint64_t hash, std::uint64_t place);
  // Gives the places of each hash that came more than once, in rising order.
  void forEachRepeat(const std::function<void(const std::vector<std::uint64_t>&)>& visit);

 private:
  struct Entry {
    std::uint64_t hash = 0;
    std::uint64_t place = 0;
    auto operator<=>(const Entry&) const = default;
  };
  struct Pile {
    std::vector<Entry> newest;
    // Where the full blocks of older entries went.
    std::vector<std::uint64_t> blocks;
  };

  ScratchFile spilled_;
  std::vector<Pile> piles_;
};

}  // namespace daybook::intake
