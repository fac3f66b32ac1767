#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
}

namespace daybook {

using Task = std::function<void()>;

// Threads that run tasks, timers and sockets. Any thread may call anything here. Tasks run on any
// of the threads, and in no promised order.
class EventLoop {
 public:
  // Destroying it cancels the task, unless that has already been started.
  using Timer = std::shared_ptr<void>;

  explicit EventLoop(int threads);
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop();

  void post(Task task);
  // As post, but from a task it wakes no other thread, which would cost more than a small commit.
  void defer(Task task);
  [[nodiscard]] Timer after(std::chrono::steady_clock::duration delay, Task task);
  // From a task: runs `work` here and now. If that lasts more than a millisecond or two, a spare
  // thread serves the loop meanwhile.
  void runCovered(const Task& work);

  // Waits for the tasks that are running, and starts no others.
  void stop();
  // After stop(): destroys the tasks that never ran, while what they refer to still lives.
  void discardTasks();

  boost::asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace daybook
