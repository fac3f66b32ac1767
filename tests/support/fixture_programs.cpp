#include "tests/support/fixture_programs.h"

#include <fstream>
#include <iterator>

#include "engine/values/text.h"

namespace daybook::test {

std::filesystem::path fixtureFolder() {
  // Test programs are in tests/bin of the build.
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "fixtures";
}

void installFixture(const std::filesystem::path& site_folder, std::string_view file) {
  const auto programs = site_folder / "programs";
  std::filesystem::create_directories(programs);
  std::filesystem::copy_file(fixtureFolder() / file, programs / ".new");
  std::filesystem::rename(programs / ".new", programs / file);
}

std::vector<ProbeCall> probeCalls(const std::filesystem::path& site_folder) {
  std::vector<ProbeCall> calls;
  std::ifstream log(site_folder / "probe.log");
  for (std::string line; std::getline(log, line) && !log.eof();) {
    const auto fields = split(line, '\t');
    calls.push_back({.param1 = std::string(fields.at(0)),
                     .param2 = std::string(fields.at(1)),
                     .id = std::stoll(std::string(fields.at(2))),
                     .pid = std::stoi(std::string(fields.at(3)))});
  }
  return calls;
}

std::vector<int> probeDescendants(const std::filesystem::path& site_folder) {
  std::ifstream list(site_folder / "probe.descendants");
  return {std::istream_iterator<int>(list), std::istream_iterator<int>()};
}

bool isRunning(std::int64_t pid) {
  std::error_code gone;
  return !std::filesystem::read_symlink("/proc/" + std::to_string(pid) + "/exe", gone).empty();
}

}  // namespace daybook::test
