#pragma once

#include <atomic>

#include "engine/store/readers.h"
#include "engine/store/writer.h"

namespace daybook {

inline constexpr std::string_view database_name = "daybook.db";

// A site's database, and the threads that work on it.
struct Store {
  Store(std::filesystem::path site_folder, const Clock& wall_clock)
      : folder(std::move(site_folder)),
        clock(wall_clock),
        writer(folder / database_name, loop, clock),
        readers(folder / database_name) {}

  const std::filesystem::path folder;
  const Clock& clock;
  // Set as the engine stops. Long work looks at it, and gives up.
  std::atomic<bool> closing = false;
  // Sockets, timers and commits. Two threads would spend more on waking each other than they
  // gain, so the spare one steps in only during a long commit.
  EventLoop loop{1};
  // Queries, and whatever else takes long.
  EventLoop background{4};
  Writer writer;
  Readers readers;
};

}  // namespace daybook
