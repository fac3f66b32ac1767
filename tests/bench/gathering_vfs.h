#pragma once

namespace daybook::bench {

// SQLite makes two write calls for each WAL frame. This names a VFS that joins adjacent ones and
// issues them before the sync. It is sound only with synchronous=FULL, where a commit is synced
// before other connections can see it.
const char* gatheringVfs();

}  // namespace daybook::bench
