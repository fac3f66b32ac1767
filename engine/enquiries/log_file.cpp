#include <fstream>

#include "engine/enquiries/enquiries.h"
#include "engine/values/limits.h"

namespace daybook {

// A line is a time, a level and a text, with a space between them.
std::vector<protocol::LogLine> endOfLogFile(const std::filesystem::path& site_folder) {
  constexpr std::streamoff most_bytes = 64 * limits::kibibyte;
  std::ifstream file(site_folder / "logs" / "daybook.log", std::ios::binary | std::ios::ate);
  std::int64_t offset = std::max<std::streamoff>(0, file.tellg() - most_bytes);
  file.seekg(offset);
  std::vector<protocol::LogLine> lines;
  for (std::string line; std::getline(file, line); offset += std::ssize(line) + 1) {
    const std::size_t level = line.find(' ');
    const std::size_t text = line.find(' ', level + 1);
    try {
      const Instant at = DateTime::parse(std::string_view(line).substr(0, level)).instant();
      if (text != std::string::npos) {
        lines.push_back({offset, at, printable(line.substr(level + 1, text - level - 1)),
                         printable(line.substr(text + 1))});
      }
    } catch (const Error&) {
      // The first line may have been cut, and a message may have several.
      if (!lines.empty()) {
        lines.back().text += ' ' + printable(line);
      }
    }
  }
  std::ranges::reverse(lines);
  return lines;
}

}  // namespace daybook
