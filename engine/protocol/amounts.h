#pragma once

#include "engine/protocol/scalars.h"

namespace daybook::protocol {

// Exact at any size. Both have the site's decimals, or are empty for nothing.
Amount sum(const Amount& one, const Amount& other);

// The digits after the point.
std::string_view fractionOf(std::string_view amount);

}  // namespace daybook::protocol
