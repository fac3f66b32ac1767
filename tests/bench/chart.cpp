#include "tests/bench/chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "tests/bench/measure.h"

namespace daybook::bench {
namespace {

constexpr std::size_t panel_width = 420;
constexpr std::size_t bar_pitch = 24;
constexpr double bar_start = 170;
constexpr double longest_bar = 170;

std::string drawPanel(const Panel& panel) {
  const double most = std::ranges::max(panel.bars, {}, &Bar::value).value;
  std::string svg = fmt::format(R"(<text x="16" y="26" font-weight="bold">{}</text>)", panel.title);
  std::size_t top = 38;
  for (const Bar& bar : panel.bars) {
    const double length = longest_bar * bar.value / most;
    svg += fmt::format(R"(
<text x="16" y="{0}">{1}</text><text x="{2:.0f}" y="{0}">{3}</text>
<rect x="{4}" y="{5}" width="{6:.0f}" height="18" fill="{7}"/>)",
                       top + 14, bar.name, bar_start + length + 6, bar.text, bar_start, top, length,
                       &bar == panel.bars.data() ? "#2563eb" : "#a8b0bd");
    top += bar_pitch;
  }
  return svg;
}

}  // namespace

void writeChart(const std::filesystem::path& file, const std::vector<Panel>& panels) {
  const std::size_t panel_height = 48 + bar_pitch * panels.at(0).bars.size();
  std::ofstream svg(file);
  svg << fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif"
 font-size="13" fill="#1f2937">
<rect width="100%" height="100%" fill="white"/>
)",
      2 * panel_width, (panels.size() + 1) / 2 * panel_height);
  for (std::size_t index = 0; index < panels.size(); ++index) {
    svg << fmt::format("<g transform=\"translate({} {})\">{}</g>\n", index % 2 * panel_width,
                       index / 2 * panel_height, drawPanel(panels[index]));
  }
  require((svg << "</svg>\n" << std::flush).good(), "cannot write " + file.string());
}

}  // namespace daybook::bench
