#include "engine/site/attendance.h"

namespace daybook {

Attendance::Attendance(Store& store, Operations& operations, Pump& pump, bool resident,
                       std::function<protocol::EngineInfo()> info)
    : store_(store), pump_(pump), resident_(resident), info_(std::move(info)) {
  operations.serve<protocol::Attach>(
      [this](const protocol::Attach& request, const Reply<protocol::EngineInfo>& reply) {
        resident_ ? reply(info_()) : attach(request.run_monitors, reply);
      },
      Operations::Needs::nothing);
}

void Attendance::attach(bool run_monitors, const Reply<protocol::EngineInfo>& reply) {
  std::unique_lock lock(mutex_);
  if (closed_) {
    fail(ErrorCode::unavailable, "the engine is stopping");
  }
  if (run_monitors && no_monitors_) {
    throw Error(*no_monitors_);
  }
  ++present_;
  wanting_monitors_ += run_monitors ? 1 : 0;
  lock.unlock();
  reply.shared()->keepWhileConnected(std::shared_ptr<void>(
      nullptr, [this, run_monitors](void* /*none*/) { leave(run_monitors); }));
  if (!run_monitors) {
    reply(info_());
    return;
  }
  store_.writer.submit({.run = [this](Commit& commit) { followWishes(commit); },
                        .done =
                            [this, reply](const std::optional<Error>& error) {
                              error ? reply.refuse(*error) : reply(info_());
                            }});
}

void Attendance::leave(bool run_monitors) {
  const std::lock_guard lock(mutex_);
  if (run_monitors && --wanting_monitors_ == 0 && !store_.closing) {
    store_.writer.persist({.run = [this](Commit& commit) { followWishes(commit); }});
  }
  --present_;
  left_.notify_all();
}

void Attendance::followWishes(Commit& commit) {
  std::unique_lock lock(mutex_);
  const bool wanted = wanting_monitors_ > 0;
  lock.unlock();
  pump_.setEnabled(commit, wanted);
}

void Attendance::close() {
  std::unique_lock lock(mutex_);
  left_.wait(lock, [this] { return present_ == 0; });
  closed_ = true;
}

}  // namespace daybook
