#include "engine/programs/host_process.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>

#include "engine/programs/call_results.h"
#include "engine/programs/host_wire.h"
#include "engine/programs/program_file.h"
#include "engine/programs/spawn.h"
#include "engine/values/descriptor.h"
#include "engine/values/error.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

using Stream = boost::asio::posix::stream_descriptor;

// A socket to the host, with what has come from it and has not been understood yet.
struct Channel {
  explicit Channel(EventLoop& loop) : stream(loop.context()) {}

  // Returns the host's end, with a number above those that the host is given.
  Descriptor open() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      failWithErrno(ErrorCode::unavailable, "cannot make a socket for daybook-host");
    }
    const Descriptor theirs(ends[1]);
    stream.assign(ends[0]);
    Descriptor moved(fcntl(theirs.get(), F_DUPFD_CLOEXEC, host_wire::lifeline_descriptor + 1));
    if (!moved) {
      failWithErrno(ErrorCode::unavailable, "cannot make a socket for daybook-host");
    }
    return moved;
  }

  Stream stream;
  std::array<char, 32 * limits::kibibyte> buffer{};
  std::string received;
};

}  // namespace

class HostProcess::Link : public std::enable_shared_from_this<Link> {
 public:
  Link(EventLoop& loop, Events events)
      : events_(std::move(events)), calls_(loop), lifeline_(loop) {}

  void start(const std::filesystem::path& site_folder, const std::vector<std::string>& arguments) {
    const Descriptor null = Descriptor::open("/dev/null", O_RDWR);
    const Descriptor calls = calls_.open();
    const Descriptor lifeline = lifeline_.open();
    // In a session of its own, it is spared a signal to the engine's group, and can clear up after
    // it.
    Launch launch{.command = {findHostFile(), std::string(host_wire::version)},
                  .descriptors = {null.get(), null.get(), null.get(), calls.get(), lifeline.get()},
                  .folder = site_folder,
                  .own_session = true};
    launch.command.insert(launch.command.end(), arguments.begin(), arguments.end());
    const Spawned spawned = spawn(launch);
    if (spawned.error != 0) {
      errno = spawned.error;
      failWithErrno(ErrorCode::unavailable, "cannot start " + launch.command.front());
    }
    warden_ = spawned.pid;
    listen(calls_);
    listen(lifeline_);
  }

  void send(std::span<const Call> calls) {
    const std::scoped_lock lock(mutex_);
    const bool flushing = !unsent_.empty();
    for (const Call& call : calls) {
      host_wire::append(unsent_, host_wire::Request{{number(call.id), call.wants_result ? 1 : 0},
                                                    {call.param1, call.param2, call.input}});
    }
    if (!flushing) {
      flush();
    }
  }

  void dismiss() { shutDown(calls_, SHUT_WR); }
  void kill() { shutDown(lifeline_, SHUT_WR); }

  bool awaitEnd(std::chrono::steady_clock::time_point deadline) {
    if (warden_ == 0) {
      return true;
    }
    const auto left = std::chrono::ceil<Duration>(deadline - std::chrono::steady_clock::now());
    pollfd watched{.fd = lifeline_.stream.native_handle(), .events = POLLRDHUP};
    if (poll(&watched, 1, static_cast<int>(std::max(left, Duration::zero()).count())) != 1) {
      return false;
    }
    reapWarden();
    return true;
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    boost::system::error_code ignored;
    calls_.stream.close(ignored);
    lifeline_.stream.close(ignored);
  }

 private:
  void shutDown(Channel& channel, int how) {
    const std::scoped_lock lock(mutex_);
    shutdown(channel.stream.native_handle(), how);
  }

  void flush() {
    while (sent_ < unsent_.size()) {
      const ssize_t count = ::send(calls_.stream.native_handle(), &unsent_[sent_],
                                   unsent_.size() - sent_, MSG_NOSIGNAL | MSG_DONTWAIT);
      if (count < 0 && errno == EAGAIN) {
        calls_.stream.async_wait(Stream::wait_write, [self = shared_from_this()](const auto&) {
          const std::scoped_lock lock(self->mutex_);
          self->flush();
        });
        return;
      }
      // Otherwise the host has ended, which its lifeline tells.
      sent_ = count < 0 ? unsent_.size() : sent_ + static_cast<std::size_t>(count);
    }
    std::string().swap(unsent_);
    sent_ = 0;
  }

  void listen(Channel& channel) {
    const std::scoped_lock lock(mutex_);
    channel.stream.async_read_some(
        boost::asio::buffer(channel.buffer),
        [self = shared_from_this(), &channel](boost::system::error_code error, std::size_t count) {
          if (error) {
            self->closed(channel);
            return;
          }
          channel.received.append(channel.buffer.data(), count);
          if (&channel == &self->calls_) {
            self->readAnswers();
          }
          self->listen(channel);
        });
  }

  void readAnswers() {
    std::string_view rest = calls_.received;
    if (!greeted_) {
      const auto ready = host_wire::take<host_wire::Ready>(rest);
      if (!ready) {
        return;
      }
      greeted_ = true;
      load_error_ = ready->texts[0];
      if (ready->fixed.pid != 0) {
        events_.ready(ready->fixed.pid);
      }
    }
    std::vector<CallResult> results;
    while (const auto answer = host_wire::take<host_wire::Answer>(rest)) {
      results.push_back(resultOf(*answer));
    }
    calls_.received.erase(0, calls_.received.size() - rest.size());
    if (!results.empty()) {
      events_.answered(std::move(results));
    }
  }

  void closed(const Channel& channel) {
    if (&channel == &lifeline_) {
      reapWarden();
      // The answers that have come are still read, but no stray holder of the socket is waited for.
      shutDown(calls_, SHUT_RDWR);
    }
    if (--open_channels_ > 0) {
      return;
    }
    HostEnd end{.how = "lost its host process", .load_error = load_error_};
    std::string_view last_word = lifeline_.received;
    if (const auto ended = host_wire::take<host_wire::Ended>(last_word)) {
      end.begun = ended->fixed.begun;
      end.how = ended->texts[0];
      end.output = ended->texts[1];
    }
    events_.ended(std::move(end));
  }

  void reapWarden() {
    // If somebody killed the warden, its work is left to do. Until it is reaped, its id is its own.
    ::kill(-warden_, SIGKILL);
    while (waitpid(warden_, nullptr, 0) < 0 && errno == EINTR) {
    }
    warden_ = 0;
  }

  const Events events_;
  pid_t warden_ = 0;
  std::atomic<int> open_channels_ = 2;
  bool greeted_ = false;
  std::string load_error_;

  // Guards the streams and what is unsent. The rest belongs to the one read in progress.
  std::mutex mutex_;
  Channel calls_;
  Channel lifeline_;
  std::string unsent_;
  std::size_t sent_ = 0;
};

HostProcess::HostProcess(EventLoop& loop, const std::filesystem::path& site_folder,
                         const std::vector<std::string>& arguments, Events events)
    : link_(std::make_shared<Link>(loop, std::move(events))) {
  link_->start(site_folder, arguments);
}

HostProcess::~HostProcess() {
  link_->close();
}

void HostProcess::send(std::span<const Call> calls) {
  link_->send(calls);
}

void HostProcess::dismiss() {
  link_->dismiss();
}

void HostProcess::kill() {
  link_->kill();
}

bool HostProcess::awaitEnd(std::chrono::steady_clock::time_point deadline) {
  return link_->awaitEnd(deadline);
}

}  // namespace daybook
