#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>

#include "engine/definitions/program.h"

namespace daybook {

// An executable or library as it now lies on disk.
struct ProgramFile {
  std::string path;
  // Differs once the file has been replaced or written to.
  std::array<std::int64_t, 4> stamp{};

  bool operator==(const ProgramFile&) const = default;
};

// Finds what `run` names: in programs/ and then on PATH, or from the site's folder if the name has
// a slash. Throws if there is no such file.
ProgramFile findProgramFile(const std::filesystem::path& site_folder,
                            const ProgramDefinition& program);

// Finds daybook-host, by its place from the running program. Throws if it is not there.
std::string findHostFile();

}  // namespace daybook
