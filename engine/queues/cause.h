#pragma once

#include <string>
#include <string_view>

namespace daybook {

// A failure's message with its values masked, so that failures of one sort share it. Values are
// the item's key, the text in its JSON data, whatever is in quotes, and words with digits in them.
std::string causeOf(std::string_view message, std::string_view key, std::string_view data);

}  // namespace daybook
