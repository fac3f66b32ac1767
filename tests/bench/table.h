#pragma once

#include <string>
#include <vector>

namespace daybook::bench {

using TableRow = std::vector<std::string>;

// Prints Markdown, ready for docs/performance.md. The first row is the heading.
void printTable(const std::vector<TableRow>& rows);

}  // namespace daybook::bench
