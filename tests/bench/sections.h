#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string_view>

// Each section measures one thing, checks the result and prints a table.
namespace daybook::bench {

struct Plan {
  // Empty, on the disk to be measured, and removed after the section.
  std::filesystem::path folder;
  // A figure is the median of this many runs.
  int runs = 3;
  // Every size and length of time is divided by this.
  std::int64_t shrink = 1;
  // Whether to draw the chart in docs/images again.
  bool chart = false;
};

struct Section {
  std::string_view summary;
  void (*measure)(const Plan&) = nullptr;
};

// By name.
inline std::map<std::string_view, Section>& sections() {
  static std::map<std::string_view, Section> known;
  return known;
}

// A NAME_section.cpp calls this to initialise a constant, which is all that a section needs.
inline bool registerSection(std::string_view name, Section section) {
  return sections().emplace(name, section).second;
}

}  // namespace daybook::bench
