#include "engine/intake/uploads.h"

#include "engine/books/sha256.h"
#include "engine/intake/outline.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook::intake {
namespace {

using namespace std::chrono_literals;
using protocol::FileProgress;
using protocol::FileStage;

constexpr auto abandoned_after = 2min;
constexpr auto progress_interval = 100ms;
constexpr int files_at_once = 4;
constexpr std::ptrdiff_t uploads_a_caller = 100;

// Each problem has a line of its own, and each line names the file.
Error inFile(const Error& error, std::string_view name) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(error.what(), '\n')) {
    lines.push_back(fmt::format("{}: {}", name, line));
  }
  return {error.code(), joined(lines, "\n")};
}

}  // namespace

class Uploads::Upload : public std::enable_shared_from_this<Upload> {
 public:
  Upload(const Services& services, const std::string& name, protocol::Caller sender)
      : owner(std::move(sender)),
        store_(services.store),
        name_(name),
        job_(services, name, owner.name) {}

  void append(std::string_view part) {
    const std::lock_guard lock(file_mutex_);
    if (submitted_ || job_.cancelled()) {
      fail(ErrorCode::refused, "{} takes no more parts", name_);
    }
    try {
      if (size_ + part.size() > limits::file_bytes) {
        fail(ErrorCode::too_large, "{} is larger than 1 GiB; split it", name_);
      }
      file().write(part, "the uploaded file");
      size_ += part.size();
    } catch (const Error& error) {
      // With a part missing, the rest must never pass for the file.
      submitted_ = true;
      file_ = {};
      finish(error);
      throw;
    }
  }

  void markSubmitted() {
    if (submitted_.exchange(true)) {
      fail(ErrorCode::refused, "{} was submitted or refused already", name_);
    }
  }

  void work(const protocol::FileOptions& options) {
    try {
      std::unique_lock lock(file_mutex_);
      const Descriptor whole = std::move(file());
      lock.unlock();
      job_.run(whole, options);
    } catch (const std::exception&) {
      finish(inFile(currentError(), name_));
      return;
    }
    if (options.wait) {
      job_.awaitPosting([self = shared_from_this()] { self->finish({}); });
    } else {
      finish({});
    }
  }

  void follow(const Reply<FileProgress>& reply) {
    const std::lock_guard lock(mutex_);
    followers_.push_back(reply);
    if (finished_) {
      answerFollowers();
    } else if (followers_.size() == 1) {
      next_answer_ = store_.loop.after(progress_interval, [weak = weak_from_this()] {
        if (const auto self = weak.lock()) {
          const std::lock_guard again(self->mutex_);
          self->answerFollowers();
        }
      });
    }
  }

  void cancel() { job_.cancel(); }
  void finish(std::optional<Error> error) {
    const std::lock_guard lock(mutex_);
    if (!finished_.exchange(true)) {
      error_ = std::move(error);
    }
    answerFollowers();
  }
  bool submitted() const { return submitted_; }
  bool finished() const { return finished_; }

  const protocol::Caller owner;
  EventLoop::Timer expiry;

 private:
  Descriptor& file() {
    if (!file_) {
      file_ = unnamedFile(store_.folder);
    }
    return file_;
  }

  void answerFollowers() {
    FileProgress progress = job_.progress();
    if (!submitted_) {
      progress = {.done = static_cast<std::int64_t>(size_)};
    } else if (finished_) {
      progress.cancelled = job_.cancelled();
      progress.stage = FileStage::finished;
    }
    for (const Reply<FileProgress>& reply : std::exchange(followers_, {})) {
      if (error_) {
        reply.refuse(*error_);
      } else {
        reply(progress);
      }
    }
  }

  Store& store_;
  std::string name_;
  FileJob job_;

  std::mutex file_mutex_;
  Descriptor file_;
  std::atomic<std::size_t> size_ = 0;
  std::atomic<bool> submitted_ = false;

  std::mutex mutex_;
  std::atomic<bool> finished_ = false;
  std::optional<Error> error_;
  std::vector<Reply<FileProgress>> followers_;
  EventLoop::Timer next_answer_;
};

Uploads::Uploads(const Services& services, Operations& operations) : services_(services) {
  using namespace protocol;
  EventLoop& background = services.store.background;
  operations.serve<BeginUpload>([this](const BeginUpload& request, const auto& reply) {
    reply({begin(request.name, reply.caller())});
  });
  operations.serve<AppendUpload>([this, &background](AppendUpload request, const auto& reply) {
    background.post(
        [upload = find(request.upload, reply.caller()), part = std::move(request.body), reply] {
          reply.guard([&] {
            upload->append(part);
            reply({});
          });
        });
  });
  operations.serve<SubmitUpload>([this](const SubmitUpload& request, const auto& reply) {
    const FileOptions& options = request;
    start(find(request.upload, reply.caller()), options);
    reply({});
  });
  operations.serve<FollowUpload>([this](const FollowUpload& request, const auto& reply) {
    find(request.upload, reply.caller())->follow(reply);
  });
  operations.serve<CancelUpload>([this](const CancelUpload& request, const auto& reply) {
    const auto upload = find(request.upload, reply.caller());
    upload->cancel();
    if (!upload->submitted()) {
      forget(request.upload);
    }
    reply({});
  });
  operations.read<OutlineFile>([](const OutlineFile& head, const Reading& reading) {
    return outlineOf(head, reading.definitions);
  });
}

std::string Uploads::begin(const std::string& name, const protocol::Caller& caller) {
  std::string id = hexadecimal(randomBytes(16));
  {
    const std::lock_guard lock(mutex_);
    const auto unfinished = std::ranges::count_if(uploads_, [&](const auto& entry) {
      return !entry.second->finished() && entry.second->owner.name == caller.name;
    });
    if (unfinished >= uploads_a_caller) {
      fail(ErrorCode::unavailable, "{} files of yours are on their way already", unfinished);
    }
    const std::string shown = printable(name.substr(0, limits::key_bytes));
    uploads_[id] = std::make_shared<Upload>(services_, shown.empty() ? "the file" : shown, caller);
  }
  find(id, caller);
  return id;
}

// Each use puts off the time at which it counts as abandoned.
std::shared_ptr<Uploads::Upload> Uploads::find(const std::string& id,
                                               const protocol::Caller& caller) {
  const std::lock_guard lock(mutex_);
  const auto found = uploads_.find(id);
  if (found == uploads_.end() || found->second->owner.name != caller.name ||
      found->second->owner.owns_site != caller.owns_site) {
    fail(ErrorCode::not_found, "there is no such upload; one is dropped after 2 minutes unused");
  }
  found->second->expiry = services_.store.loop.after(abandoned_after, [this, id] { forget(id); });
  return found->second;
}

// A file that has been submitted is worked to its end, whether or not anybody follows it.
void Uploads::forget(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const auto found = uploads_.find(id);
  if (found == uploads_.end()) {
    return;
  }
  if (Upload& upload = *found->second; upload.submitted() && !upload.finished()) {
    upload.expiry = services_.store.loop.after(abandoned_after, [this, id] { forget(id); });
  } else {
    upload.finish(Error(ErrorCode::not_found, "the upload was dropped"));
    uploads_.erase(found);
  }
}

void Uploads::start(const std::shared_ptr<Upload>& upload, protocol::FileOptions options) {
  const std::lock_guard lock(mutex_);
  if (stopped_) {
    fail(ErrorCode::unavailable, "the engine is stopping");
  }
  upload->markSubmitted();
  if (!workers_) {
    workers_.emplace(files_at_once);
  }
  workers_->post([upload, chosen = std::move(options)] { upload->work(chosen); });
}

void Uploads::stop() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  const auto uploads = std::exchange(uploads_, {});
  lock.unlock();
  for (const auto& [id, upload] : uploads) {
    upload->finish(Error(ErrorCode::unavailable,
                         "the engine is stopping; submit the file again to complete it"));
    upload->cancel();
  }
  if (workers_) {
    workers_->stop();
    workers_->discardTasks();
  }
}

}  // namespace daybook::intake
