#include "app/host/logbook.h"

#include <sys/mman.h>

#include <cerrno>
#include <new>
#include <utility>

#include "app/host/pipe.h"
#include "engine/values/error.h"

namespace daybook::host {

class Logbook::Lock {
 public:
  explicit Lock(pthread_mutex_t& mutex) : mutex_(mutex) {
    // The worker may be killed at any moment.
    if (pthread_mutex_lock(&mutex_) == EOWNERDEAD) {
      pthread_mutex_consistent(&mutex_);
    }
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { pthread_mutex_unlock(&mutex_); }

 private:
  pthread_mutex_t& mutex_;
};

Logbook& Logbook::create() {
  void* memory =
      mmap(nullptr, sizeof(Logbook), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    failWithErrno(ErrorCode::unavailable, "cannot share memory");
  }
  return *new (memory) Logbook;
}

Logbook::Logbook() {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
  pthread_mutex_init(&mutex_, &attributes);
  pthread_mutexattr_destroy(&attributes);
}

void Logbook::print(std::string_view bytes) {
  const Lock lock(mutex_);
  keep(bytes);
}

void Logbook::drain(int pipe) {
  const Lock lock(mutex_);
  keep(readWaiting(pipe).value_or(""));
}

std::string Logbook::takeOutput() {
  const Lock lock(mutex_);
  return {output_.data(), std::min(std::exchange(size_, 0), output_.size())};
}

void Logbook::keep(std::string_view bytes) {
  if (size_ < output_.size()) {
    size_ += bytes.copy(&output_[size_], output_.size() - size_);
  }
}

}  // namespace daybook::host
