#pragma once

#include <optional>

#include "engine/values/descriptor.h"

namespace daybook {

// Makes this the site's one engine for as long as the descriptor is open, or gives nothing if
// there is another. Refuses a folder on a network share, and refuses root a site that
// another user has run.
std::optional<Descriptor> tryLockSite(const std::filesystem::path& folder);

// The name of a network file system by its statfs(2) type, or nothing for any other.
std::optional<std::string_view> networkFileSystem(long type);

}  // namespace daybook
