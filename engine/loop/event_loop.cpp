#include "engine/loop/event_loop.h"

#include <boost/asio/defer.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <spdlog/spdlog.h>

#include <thread>
#include <vector>

namespace daybook {

namespace asio = boost::asio;

struct EventLoop::State : asio::io_context {
  using asio::io_context::shutdown;

  void serve() {
    while (!stopped()) {
      try {
        run();
      } catch (const std::exception& error) {
        spdlog::error("a task failed: {}", error.what());
      }
    }
  }

  asio::executor_work_guard<executor_type> work{get_executor()};
  std::vector<std::jthread> threads;
};

EventLoop::EventLoop(int threads) : state_(std::make_unique<State>()) {
  for (int i = 0; i < threads; ++i) {
    state_->threads.emplace_back([this] { state_->serve(); });
  }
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

void EventLoop::stop() {
  state_->stop();
  state_->threads.clear();
}

void EventLoop::discardTasks() {
  state_->shutdown();
}

asio::io_context& EventLoop::context() {
  return *state_;
}

}  // namespace daybook
