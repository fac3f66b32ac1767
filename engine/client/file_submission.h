#pragma once

#include <functional>

#include "engine/client/client.h"
#include "engine/protocol/files.h"
#include "engine/values/descriptor.h"

namespace daybook {

// Called about ten times a second. Returning false cancels.
using OnFileProgress = std::function<bool(const protocol::FileProgress&)>;

// Uploads what `file` holds, and follows the engine's work on it to the end. After a cancel, the
// result tells what had been accepted, and its stage is not `finished`.
protocol::FileProgress submitFile(Client& client, const Descriptor& file, const std::string& name,
                                  const protocol::FileOptions& options,
                                  const OnFileProgress& on_progress);

// The file's format and columns, from its first bytes.
protocol::FileOutline outlineFile(Client& client, const std::filesystem::path& path,
                                  const std::optional<std::string>& encoding = {});

}  // namespace daybook
