// QProcess starts a program with a clone() that shares the test's memory until it executes. The
// thread sanitizer takes that for a fork, and stops watching the child, and so the test as well.
#ifdef __SANITIZE_THREAD__

#include <sched.h>

#include <cstdarg>

extern "C" {

int __interceptor_clone(int (*run)(void*), void* stack, int flags, void* argument, ...);

int clone(int (*run)(void*), void* stack, int flags, void* argument, ...) noexcept {
  std::va_list rest;
  va_start(rest, argument);
  int* const pidfd = va_arg(rest, int*);
  va_end(rest);
  return __interceptor_clone(run, stack, flags & ~CLONE_VM, argument, pidfd, nullptr, nullptr);
}
}

#endif
