#pragma once

#include "engine/polling/image.h"
#include "engine/polling/link_definition.h"

namespace daybook::polling {

// Whether the record meets the filter's condition, if that has one.
bool meets(const Filter& filter, std::string_view master, const Image& record);
// The change as it passes the filter, if it does.
std::optional<Change> filtered(const Filter& filter, Change change);

}  // namespace daybook::polling
