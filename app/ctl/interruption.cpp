#include "app/ctl/interruption.h"

#include <semaphore.h>

#include <condition_variable>
#include <csignal>
#include <thread>

namespace daybook::ctl {
namespace {

// A handler may post a semaphore and little else, so a thread passes the signal on. Blocking the
// signals instead would leave them blocked in every program that the engine starts.
class SignalWatch {
 public:
  SignalWatch() {
    sem_init(&arrived, 0, 0);
    struct sigaction action {};
    action.sa_handler = [](int) { sem_post(&arrived); };
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    relay_ = std::jthread([this] {
      while (sem_wait(&arrived) != 0) {
      }
      source_.request_stop();
    });
  }
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;
  ~SignalWatch() { sem_post(&arrived); }

  std::stop_token token() const { return source_.get_token(); }

 private:
  static inline sem_t arrived;
  std::stop_source source_;
  std::jthread relay_;
};

}  // namespace

std::stop_token interruption() {
  static const SignalWatch watch;
  return watch.token();
}

void awaitInterruption() {
  while (pauseUnlessInterrupted(std::chrono::hours(24))) {
  }
}

bool pauseUnlessInterrupted(std::chrono::milliseconds length) {
  const std::stop_token stop = interruption();
  std::mutex mutex;
  std::unique_lock lock(mutex);
  return !std::condition_variable_any().wait_for(lock, stop, length,
                                                 [&] { return stop.stop_requested(); });
}

}  // namespace daybook::ctl
