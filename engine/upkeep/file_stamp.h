#pragma once

#include "engine/values/time.h"

// Names of files that sort by their time.
namespace daybook {

// "shop-1-20260302T020000Z.db"
std::string stamped(std::string_view stem, Instant time, std::string_view ending);
bool isStamped(std::string_view name, std::string_view stem, std::string_view ending);

}  // namespace daybook
