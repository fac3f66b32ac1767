#pragma once

#include <pthread.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/programs/call_limits.h"

namespace daybook::host {

// What the worker has begun and printed. It lies in memory that the warden shares, so it survives
// the worker's crash.
class Logbook {
 public:
  // One for the life of the process, shared with those that it forks.
  static Logbook& create();

  void beginCall() { ++begun_; }
  std::int64_t begun() const { return begun_; }

  void print(std::string_view bytes);
  // Moves here what is waiting in a pipe. Both processes may do so at once without changing its
  // order.
  void drain(int pipe);
  std::string takeOutput();

 private:
  class Lock;

  Logbook();
  void keep(std::string_view bytes);

  pthread_mutex_t mutex_{};
  std::atomic<std::int64_t> begun_ = 0;
  std::size_t size_ = 0;
  std::array<char, limits::output_bytes + 1> output_{};
};

}  // namespace daybook::host
