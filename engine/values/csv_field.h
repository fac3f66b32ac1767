#pragma once

#include <string>
#include <string_view>

namespace daybook {

// A user's text as one field of a file that a spreadsheet opens, where it cannot become a formula.
std::string csvField(std::string_view text);

}  // namespace daybook
