#pragma once

#include "engine/operations/operations.h"

namespace daybook {

// Adds the operations by which the site's owner applies, reads and saves the definitions' files.
void serveDefinitionFiles(Store& store, Catalog& catalog, Operations& operations);

}  // namespace daybook
