#pragma once

namespace daybook {

// The name of a VFS, over SQLite's default one, that joins a commit's writes to the WAL: SQLite
// makes two system calls for each page. It is sound only with synchronous=FULL, where a commit is
// synced before other connections can see it. It also grows the WAL ahead of its use.
const char* gatheringVfs();

}  // namespace daybook
