#pragma once

#include <chrono>
#include <stop_token>

// Ctrl+C and SIGTERM, for commands that have something to finish first.
namespace daybook::ctl {

// From the first call on, a signal only stops this token. A second one ends the process as usual.
std::stop_token interruption();

void awaitInterruption();
// False if it was cut short.
bool pauseUnlessInterrupted(std::chrono::milliseconds length);

}  // namespace daybook::ctl
