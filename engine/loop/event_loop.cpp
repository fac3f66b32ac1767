#include "engine/loop/event_loop.h"

#include <boost/asio/defer.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <spdlog/spdlog.h>

#include <atomic>
#include <thread>
#include <vector>

namespace daybook {

namespace asio = boost::asio;

constexpr std::chrono::milliseconds cover_time{1};
constexpr std::chrono::microseconds linger_time{200};
constexpr int longest_rest = 1024;

struct EventLoop::State : asio::io_context {
  using asio::io_context::shutdown;

  template <class GoesOn, class Run>
  void serve(const GoesOn& goes_on, const Run& run_tasks) {
    while (!stopped() && goes_on()) {
      try {
        run_tasks();
      } catch (const std::exception& error) {
        spdlog::error("a task failed: {}", error.what());
      }
    }
  }

  // The spare thread looks at intervals while there is covered work, and otherwise sleeps.
  void cover() {
    for (std::uint32_t seen = 0;;) {
      begun.wait(seen);
      seen = begun;
      if (stopped()) {
        return;
      }
      std::this_thread::sleep_for(cover_time);
      const auto lasts = [&] { return begun == seen && ended != seen; };
      if (lasts()) {
        serve(lasts, [this] { run_one_for(cover_time); });
        // What its last task deferred has woken nobody.
        asio::post(*this, [] {});
      }
    }
  }

  // A sender who waits for each answer is back sooner than a thread wakes. So after covered work
  // the loop polls for a moment, and does not sleep. Each time that is in vain, it rests for
  // longer.
  void linger(std::uint32_t after, std::chrono::steady_clock::time_point until) {
    if (begun != after) {
      rest = 1;
    } else if (std::chrono::steady_clock::now() > until) {
      rest = std::min(2 * rest, longest_rest);
      rest_left = rest.load();
    } else {
      // The sender may be waiting for this core.
      std::this_thread::yield();
      asio::defer(*this, [this, after, until] { linger(after, until); });
    }
  }

  asio::executor_work_guard<executor_type> work{get_executor()};
  // Counts of covered work.
  std::atomic<std::uint32_t> begun = 0;
  std::atomic<std::uint32_t> ended = 0;
  // In turns of covered work.
  std::atomic<int> rest = 1;
  std::atomic<int> rest_left = 0;
  std::vector<std::jthread> threads;
};

EventLoop::EventLoop(int threads) : state_(std::make_unique<State>()) {
  for (int i = 0; i < threads; ++i) {
    state_->threads.emplace_back(
        [this] { state_->serve([] { return true; }, [this] { state_->run(); }); });
  }
  state_->threads.emplace_back([this] { state_->cover(); });
}

EventLoop::~EventLoop() {
  stop();
}

void EventLoop::post(Task task) {
  asio::post(context(), std::move(task));
}

void EventLoop::defer(Task task) {
  asio::defer(context(), std::move(task));
}

EventLoop::Timer EventLoop::after(std::chrono::steady_clock::duration delay, Task task) {
  auto timer = std::make_shared<asio::steady_timer>(context(), delay);
  timer->async_wait([alive = std::weak_ptr(timer),
                     due = std::move(task)](const boost::system::error_code& cancelled) {
    if (!cancelled && !alive.expired()) {
      due();
    }
  });
  return timer;
}

void EventLoop::runCovered(const Task& work) {
  ++state_->begun;
  state_->begun.notify_one();
  const std::unique_ptr<State, void (*)(State*)> end(state_.get(),
                                                     [](State* state) { ++state->ended; });
  work();
  if (state_->rest_left > 0) {
    --state_->rest_left;
  } else {
    // The time counts from the end of this task, which still has answers to send.
    asio::defer(context(), [state = state_.get(), after = state_->begun.load()] {
      state->linger(after, std::chrono::steady_clock::now() + linger_time);
    });
  }
}

void EventLoop::stop() {
  state_->stop();
  // Wakes the spare thread.
  ++state_->begun;
  state_->begun.notify_one();
  state_->threads.clear();
}

void EventLoop::discardTasks() {
  state_->shutdown();
}

asio::io_context& EventLoop::context() {
  return *state_;
}

}  // namespace daybook
