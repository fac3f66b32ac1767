#pragma once

#include <string>

namespace daybook {

// A file of the definitions as it is stored: the same text whichever editor saved it.
std::string storedText(std::string_view text, const std::string& path);

}  // namespace daybook
