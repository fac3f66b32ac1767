#pragma once

#include <cstdint>
#include <string>

namespace daybook::test {

struct SimulationCounts {
  std::int64_t power_cuts = 0;
  std::int64_t kills = 0;
  std::int64_t errors = 0;
  std::int64_t acknowledged = 0;
  std::int64_t days = 0;
  std::int64_t mended = 0;
  // Crashes that left a merge of key runs half done.
  std::int64_t merges_cut = 0;
};

// One site's life on an UnreliableDisk: sales, calls, monitors, stuck actions, day ends, changes of
// definition, backups and crashes, in an order that the seed decides. Gives what went wrong, after
// the story of what was done, or nothing.
std::string simulate(std::uint32_t seed, SimulationCounts& counts);

}  // namespace daybook::test
