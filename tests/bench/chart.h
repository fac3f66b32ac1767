#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace daybook::bench {

struct Bar {
  std::string name;
  double value = 0;
  std::string text;
};

// Bars on a scale of their own. The first is Daybook's.
struct Panel {
  std::string title;
  std::vector<Bar> bars;
};

// An SVG, two panels to a row. Its texts must hold no markup.
void writeChart(const std::filesystem::path& file, const std::vector<Panel>& panels);

}  // namespace daybook::bench
