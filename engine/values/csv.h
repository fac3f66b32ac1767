#pragma once

#include <string>
#include <string_view>

namespace daybook {

// Text as one field of a file for a spreadsheet, which will not take it for a formula. Numbers need
// none of this, and a negative one must not get it.
std::string csvText(std::string_view text);

}  // namespace daybook
