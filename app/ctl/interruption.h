#pragma once

#include <chrono>
#include <stop_token>

#include "engine/client/client.h"

// Ctrl+C and SIGTERM, for commands that have something to finish first.
namespace daybook::ctl {

// From the first call on, a signal only stops this token. A second one ends the process as usual.
std::stop_token interruption();

void awaitInterruption();
// False if it was cut short.
bool pauseUnlessInterrupted(std::chrono::milliseconds length);

// Gives the result of `wait`, whose calls a signal cuts short. The Error then ends with
// `aftermath`.
template <class Wait>
auto interruptibly(Client& client, std::string_view aftermath, const Wait& wait) {
  const std::stop_token stop = interruption();
  const std::stop_callback hang_up(stop, [&client] { client.hangUp(); });
  try {
    return wait();
  } catch (const Error&) {
    if (stop.stop_requested()) {
      fail(ErrorCode::refused, "interrupted; {}", aftermath);
    }
    throw;
  }
}

}  // namespace daybook::ctl
