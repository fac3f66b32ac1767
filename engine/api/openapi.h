#pragma once

#include "engine/operations/operations.h"

namespace daybook {

// The OpenAPI 3.1 document of every operation in the table.
std::string describeApi(const Operations& operations);

}  // namespace daybook
