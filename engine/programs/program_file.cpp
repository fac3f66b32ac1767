#include "engine/programs/program_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <optional>
#include <vector>

#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

std::string withoutSuffix(const std::string& name, std::string_view suffix) {
  return lowerCase(name).ends_with(suffix) ? name.substr(0, name.size() - suffix.size()) : name;
}

// HFSOU2 and HFSOU2.EXE give the same list, so they are one program even if both files exist.
std::vector<std::string> spellings(const std::string& name, ProgramKind kind) {
  if (kind == ProgramKind::executable) {
    const std::string stem = withoutSuffix(name, ".exe");
    return {stem, stem + ".EXE", stem + ".exe", name};
  }
  const std::string stem = withoutSuffix(withoutSuffix(name, ".so"), ".dll");
  return {name, stem + ".so", stem + ".DLL", stem + ".dll"};
}

std::optional<ProgramFile> firstIn(const std::filesystem::path& folder,
                                   const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const std::string path = folder / name;
    struct stat status {};
    if (stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
      return ProgramFile{path,
                         {static_cast<std::int64_t>(status.st_ino), status.st_size,
                          status.st_ctim.tv_sec, status.st_ctim.tv_nsec}};
    }
  }
  return std::nullopt;
}

}  // namespace

ProgramFile findProgramFile(const std::filesystem::path& site_folder,
                            const ProgramDefinition& program) {
  const std::string name = program.command.empty() ? "" : program.command.front();
  const std::vector<std::string> names = spellings(name, program.kind);
  const bool is_path = name.find('/') != std::string::npos;
  if (auto found = firstIn(is_path ? site_folder : site_folder / "programs", names)) {
    return std::move(*found);
  }
  if (is_path) {
    fail(ErrorCode::not_found, "cannot find {}", (site_folder / name).string());
  }
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : split(path != nullptr ? path : "/usr/bin:/bin", ':')) {
    auto found = firstIn(site_folder / folder, names);
    if (found && (program.kind == ProgramKind::library || access(found->path.c_str(), X_OK) == 0)) {
      return std::move(*found);
    }
  }
  fail(ErrorCode::not_found, "cannot find {} in {} or on PATH", name,
       (site_folder / "programs").string());
}

std::string findHostFile() {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const auto found = firstIn(
      folder, {"daybook-host", "../libexec/daybook/daybook-host", "../../bin/daybook-host"});
  if (!found) {
    fail(ErrorCode::not_found, "cannot find daybook-host in {} or in {}", folder.string(),
         (folder.parent_path() / "libexec/daybook").string());
  }
  return found->path;
}

}  // namespace daybook
