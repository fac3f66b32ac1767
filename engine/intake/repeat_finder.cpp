#include "engine/intake/repeat_finder.h"

#include <algorithm>
#include <cstring>

namespace daybook::intake {
namespace {

constexpr std::size_t block_entries = 512;

}  // namespace

void RepeatFinder::add(std::uint64_t hash, std::uint64_t place) {
  Pile& pile = piles_[hash % piles_.size()];
  pile.newest.push_back({hash, place});
  if (pile.newest.size() == block_entries) {
    pile.blocks.push_back(spilled_.size());
    spilled_.append(
        {{reinterpret_cast<const char*>(pile.newest.data()), block_entries * sizeof(Entry)}});
    pile.newest.clear();
  }
}

void RepeatFinder::forEachRepeat(
    const std::function<void(const std::vector<std::uint64_t>&)>& visit) {
  std::string bytes;
  std::vector<std::uint64_t> places;
  for (Pile& pile : piles_) {
    std::vector<Entry> entries = std::move(pile.newest);
    for (const std::uint64_t block : pile.blocks) {
      spilled_.read(block, block_entries * sizeof(Entry), bytes);
      entries.resize(entries.size() + block_entries);
      std::memcpy(&entries[entries.size() - block_entries], bytes.data(), bytes.size());
    }
    std::ranges::sort(entries);
    for (std::size_t at = 0; at < entries.size(); ++at) {
      places.push_back(entries[at].place);
      if (at + 1 == entries.size() || entries[at + 1].hash != entries[at].hash) {
        if (places.size() > 1) {
          visit(places);
        }
        places.clear();
      }
    }
  }
}

}  // namespace daybook::intake
