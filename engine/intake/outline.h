#pragma once

#include "engine/definitions/definitions.h"
#include "engine/protocol/files.h"

namespace daybook::intake {

// What a file's first bytes show, and the options that would probably suit it at this site.
protocol::FileOutline outlineOf(const protocol::OutlineFile& head, const Definitions& definitions);

}  // namespace daybook::intake
