#pragma once

#include "engine/books/archives.h"
#include "engine/store/store.h"

namespace daybook {

// Copies a span of the log to a new file in archive/. That is on disk, and has been read back and
// compared with the log, when this returns. It blocks.
Archive writeArchive(Store& store, Date date, std::int64_t first, std::int64_t last);

}  // namespace daybook
