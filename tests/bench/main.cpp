// Usage: daybook-bench FOLDER [--quick] [--chart] [SECTION...]. scripts/bench provides the folder.
#include <fmt/core.h>
#include <linux/magic.h>
#include <sqlite3.h>
#include <sys/vfs.h>

#include <csignal>
#include <span>

#include "tests/bench/measure.h"
#include "tests/bench/sections.h"

namespace daybook::bench {
namespace {

void printUsage() {
  fmt::print(
      "Usage: scripts/bench [--quick] [--chart] [SECTION...]\n"
      "  --quick    one run at a tenth of the size: a check, not a measurement\n"
      "  --chart    the posting section draws docs/images/posting.svg\n"
      "Sections, all by default:\n");
  for (const auto& [name, section] : sections()) {
    fmt::print("  {:<10} {}\n", name, section.summary);
  }
}

void requireDisk(const std::filesystem::path& folder) {
  struct statfs volume {};
  require(statfs(folder.c_str(), &volume) == 0, "cannot use " + folder.string());
  require(volume.f_type != TMPFS_MAGIC,
          "a sync costs nothing on tmpfs: set TMPDIR to a folder on a disk");
}

int runSections(const std::filesystem::path& folder, std::span<char*> words) {
  Plan plan{.folder = std::filesystem::absolute(folder) / "section"};
  std::vector<std::pair<std::string_view, Section>> chosen;
  for (const std::string_view word : words) {
    const auto section = sections().find(word);
    if (section != sections().end()) {
      chosen.emplace_back(*section);
    } else if (word == "--quick") {
      plan.runs = 1;
      plan.shrink = 10;
    } else if (word == "--chart") {
      plan.chart = true;
    } else {
      printUsage();
      return word == "--help" ? 0 : 2;
    }
  }
  if (chosen.empty()) {
    chosen.assign(sections().begin(), sections().end());
  }

  requireDisk(folder);
  for (const auto& [name, section] : chosen) {
    fmt::print(stderr, "== {}: {}\n", name, section.summary);
    require(std::filesystem::create_directory(plan.folder), "the folder is in use");
    section.measure(plan);
    std::filesystem::remove_all(plan.folder);
  }
  return 0;
}

}  // namespace
}  // namespace daybook::bench

int main(int argc, char** argv) {
  // A server that dies is then an error with a message.
  std::signal(SIGPIPE, SIG_IGN);
  // Spares the peer's SQLite a mutex around malloc. It counts only before the first connection.
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  try {
    if (argc < 2) {
      daybook::bench::printUsage();
      return 2;
    }
    return daybook::bench::runSections(argv[1], {argv + 2, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
  }
}
