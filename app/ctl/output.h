#pragma once

#include <string>
#include <vector>

// Text for a terminal, other than tables.
namespace daybook::ctl {

// Writes to stdout at once. Output that cannot be written is an Error.
void print(std::string_view text);

// Those that are not empty, with a blank line between them.
std::string paragraphs(std::vector<std::string> parts);
// A user's or a program's text, as printable() lines that each start with `indent`.
std::string printableLines(std::string_view text, std::string_view indent = "");
// "dmy, mdy or ymd"
std::string alternatives(std::vector<std::string> choices);

}  // namespace daybook::ctl
