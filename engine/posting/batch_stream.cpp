#include "engine/posting/batch_stream.h"

namespace daybook {

void BatchStream::add(Batch batch) {
  auto kept = std::make_unique<Batch>(std::move(batch));
  const std::lock_guard lock(mutex_);
  batches_.push_back(std::move(kept));
  changed_.notify_one();
}

void BatchStream::end(std::optional<Error> failure) {
  const std::lock_guard lock(mutex_);
  ended_ = true;
  failure_ = std::move(failure);
  changed_.notify_one();
}

const Batch* BatchStream::at(std::size_t index) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return ended_ || index < batches_.size(); });
  if (failure_) {
    throw Error(*failure_);
  }
  return index < batches_.size() ? batches_[index].get() : nullptr;
}

}  // namespace daybook
