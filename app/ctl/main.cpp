#include <algorithm>
#include <csignal>
#include <cstdio>

#include "app/ctl/command_line.h"
#include "app/ctl/completion.h"
#include "app/ctl/invocation.h"
#include "app/ctl/manual_page.h"
#include "app/ctl/output.h"

namespace daybook::ctl {
namespace {

void printTrouble(std::string_view trouble) {
  std::fputs(("daybookctl: " + printableLines(trouble)).c_str(), stderr);
}

int deliver(const Report& report, bool json) {
  if (!json) {
    print(report.text);
  } else if (!report.json.empty()) {
    print(fmt::format("{}\n", trimmed(report.json)));
  }
  if (report.trouble.empty()) {
    return 0;
  }
  printTrouble(report.trouble);
  return 1;
}

// Runs the words after the program's name, prints the outcome and gives the exit status.
int runWords(const std::vector<std::string>& words) {
  // Found without the parser, since a line that it refuses is still answered in JSON.
  const bool json = std::ranges::find(words, "--json") < std::ranges::find(words, "--");
  // Outlives the printing: an engine of this command's may have others to wait for.
  std::optional<Invocation> invocation;
  try {
    // These two are for the shells and the build, and so are in no help.
    if (!words.empty() && words.front() == "--complete") {
      return deliver({.text = completions(std::span(words).subspan(1))}, false);
    }
    if (words == std::vector<std::string>{"--manual-page"}) {
      return deliver({.text = manualPage()}, false);
    }
    CommandLine line = parseCommandLine(words);
    invocation.emplace(std::move(line.arguments), json);
    return deliver(line.run != nullptr ? line.run(*invocation) : line.report, json);
  } catch (const std::exception&) {
    const Error error = currentError();
    if (json) {
      std::puts(protocol::errorJson(error).c_str());
      std::fflush(stdout);
    }
    printTrouble(error.what());
    return error.code() == ErrorCode::usage ? 2 : 1;
  }
}

}  // namespace
}  // namespace daybook::ctl

int main(int argc, char** argv) {
  // A closed pipe must not kill an engine that this process runs.
  std::signal(SIGPIPE, SIG_IGN);
  return daybook::ctl::runWords({argv + 1, argv + argc});
}
