#pragma once

#include "engine/store/store.h"

namespace daybook {

// Copies the database and its WAL to `target` and `target`-wal, as they stood between two commits.
// It blocks, so never from the loop, and only one may run at a time.
//
// It holds no snapshot, so checkpoints go on and the WAL keeps its usual size. SQLite's own backup
// either holds one, or starts again at each rollback and so may never end on a busy site.
void copyLive(Store& store, const std::filesystem::path& target);

}  // namespace daybook
