#pragma once

#include "engine/operations/operations.h"
#include "engine/protocol/masters.h"

namespace daybook {

// Finds the entries of the log that changed one record. Posting never pays for an index: a query
// searches the part of the log that has none yet, and if that is long has it indexed meanwhile.
class RecordHistories {
 public:
  RecordHistories(Store& store, Operations& operations);

 private:
  protocol::RecordHistory list(const protocol::ListRecordHistory& request, const Reading& reading);
  void indexSome();

  Store& store_;
  std::atomic<bool> indexing_ = false;
  std::mutex mutex_;
  EventLoop::Timer rest_;
};

}  // namespace daybook
