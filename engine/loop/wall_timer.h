#pragma once

#include "engine/loop/event_loop.h"
#include "engine/values/time.h"

namespace daybook {

// Runs the task once the wall clock shows `due` or later, even if the clock jumps or the machine
// sleeps meanwhile. Destroying the timer cancels it.
[[nodiscard]] EventLoop::Timer atWallTime(EventLoop& loop, const Clock& clock, Instant due,
                                          Task task);

}  // namespace daybook
