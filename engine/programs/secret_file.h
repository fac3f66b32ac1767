#pragma once

#include <filesystem>
#include <string>

namespace daybook {

// A token or a password, without what an editor adds around it. Empty if the file has more than
// `most` bytes.
std::string readSecretText(const std::filesystem::path& file, std::size_t most);

}  // namespace daybook
