#pragma once

#include <malloc.h>

namespace daybook {

// For after reading the whole site. The allocator would keep that work's page caches, a few MiB,
// for each background thread that has ever done it.
inline void giveBackSpareMemory() {
  ::malloc_trim(0);
}

}  // namespace daybook
