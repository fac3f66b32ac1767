#include <csignal>

#include "app/ctl/invocation.h"

int main(int argc, char** argv) {
  // A closed pipe must not kill an engine that this process runs.
  std::signal(SIGPIPE, SIG_IGN);
  return daybook::ctl::runCommandLine({argv + 1, argv + argc});
}
