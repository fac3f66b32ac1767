#pragma once

#include <string>

namespace daybook {

// A file of the definitions as it is stored: the same text whichever editor saved it.
std::string plainText(std::string text, const std::string& path);

}  // namespace daybook
