#pragma once

#include "engine/posting/posting.h"

namespace daybook {

// Adds the operation that takes transactions as JSON.
void serveSubmission(Store& store, Catalog& catalog, Operations& operations, Posting& posting,
                     Watches& watches);

}  // namespace daybook
