#include "app/ctl/output.h"

#include <cerrno>
#include <cstdio>

#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook::ctl {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    // A reader such as `head` may leave once it has seen enough.
    if (errno != EPIPE) {
      failWithErrno(ErrorCode::unavailable, "cannot write the output");
    }
  }
}

std::string paragraphs(std::vector<std::string> parts) {
  std::erase(parts, "");
  return joined(parts, "\n");
}

std::string printableLines(std::string_view text, std::string_view indent) {
  std::string lines;
  if (!trimmed(text).empty()) {
    for (const std::string_view line : split(trimmed(text), '\n')) {
      lines += fmt::format("{}{}\n", indent, printable(line));
    }
  }
  return lines;
}

std::string alternatives(std::vector<std::string> choices) {
  if (choices.size() < 2) {
    return joined(choices);
  }
  const std::string last = std::move(choices.back());
  choices.pop_back();
  return joined(choices) + " or " + last;
}

}  // namespace daybook::ctl
