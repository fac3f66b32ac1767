#include "engine/loop/wall_timer.h"

#include <algorithm>
#include <mutex>

namespace daybook {
namespace {

// Nothing tells of a jump in the clock that the engine was given, so it is read this often.
constexpr Duration glance{500};

struct WallTimer : std::enable_shared_from_this<WallTimer> {
  WallTimer(EventLoop& on, const Clock& wall, Instant when, Task what)
      : loop(on), clock(wall), due(when), task(std::move(what)) {}

  void wait() {
    const std::lock_guard lock(mutex);
    next = loop.after(std::clamp(due - clock.now(), Duration(), glance), [weak = weak_from_this()] {
      if (const auto self = weak.lock()) {
        self->clock.now() >= self->due ? self->task() : self->wait();
      }
    });
  }

  EventLoop& loop;
  const Clock& clock;
  Instant due;
  Task task;
  std::mutex mutex;
  EventLoop::Timer next;
};

}  // namespace

EventLoop::Timer atWallTime(EventLoop& loop, const Clock& clock, Instant due, Task task) {
  const auto timer = std::make_shared<WallTimer>(loop, clock, due, std::move(task));
  timer->wait();
  return timer;
}

}  // namespace daybook
