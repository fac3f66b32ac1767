#pragma once

#include <condition_variable>
#include <mutex>

#include "engine/posting/batch.h"

namespace daybook {

// The batches of one request, which the writer posts while another thread still reads the rest.
class BatchStream {
 public:
  // For the thread that reads.
  void add(Batch batch);
  void end(std::optional<Error> failure = {});

  // Waits for that batch. Gives null past the last, or throws why the reading failed.
  const Batch* at(std::size_t index);
  // Waits for the end, and throws why the reading failed.
  void checkWhole() { at(std::numeric_limits<std::size_t>::max()); }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::unique_ptr<Batch>> batches_;
  bool ended_ = false;
  std::optional<Error> failure_;
};

}  // namespace daybook
