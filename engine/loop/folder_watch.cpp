#include "engine/loop/folder_watch.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "engine/values/error.h"

namespace daybook {

FolderWatch::FolderWatch() : bell_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (!bell_) {
    failWithErrno(ErrorCode::unavailable, "cannot watch folders");
  }
}

int FolderWatch::watch(const std::filesystem::path& folder) {
  // A user has few of these, and closing one is slow, so it is made only for the first folder.
  if (!events_) {
    events_ = Descriptor(::inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  }
  return ::inotify_add_watch(events_.get(), folder.c_str(),
                             IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_MOVE | IN_DELETE);
}

void FolderWatch::wait(std::chrono::milliseconds most) {
  std::array<pollfd, 2> sources{{{bell_.get(), POLLIN, 0}, {events_.get(), POLLIN, 0}}};
  ::poll(sources.data(), sources.size(), static_cast<int>(most.count()));
  if (sources[1].revents != 0) {
    // Every write is an event, so let them gather.
    constexpr int gather_ms = 20;
    ::poll(sources.data(), 1, gather_ms);
    takeEvents();
  }
  eventfd_t rings = 0;
  ::eventfd_read(bell_.get(), &rings);
}

void FolderWatch::wake() const {
  ::eventfd_write(bell_.get(), 1);
}

bool FolderWatch::isBeingWritten(int folder, const std::string& name) {
  takeEvents();
  return being_written_.contains({folder, name});
}

void FolderWatch::takeEvents() {
  std::array<char, 16384> bytes{};
  for (ssize_t size = 0; (size = ::read(events_.get(), bytes.data(), bytes.size())) > 0;) {
    for (const char* at = bytes.data(); at < bytes.data() + size;) {
      inotify_event event{};
      std::memcpy(&event, at, sizeof event);
      at += sizeof event;
      std::pair file(event.wd, std::string(at, ::strnlen(at, event.len)));
      at += event.len;
      if ((event.mask & IN_Q_OVERFLOW) != 0) {
        being_written_.clear();
      } else if ((event.mask & IN_MODIFY) != 0) {
        being_written_.insert(std::move(file));
      } else {
        being_written_.erase(file);
      }
    }
  }
}

}  // namespace daybook
