#include "engine/store/readers.h"

namespace daybook {

Readers::Snapshot::Snapshot(Readers& readers) : readers_(readers) {
  std::unique_lock lock(readers_.mutex_);
  if (!readers_.idle_.empty()) {
    db_ = std::move(readers_.idle_.back());
    readers_.idle_.pop_back();
  }
  lock.unlock();
  if (!db_) {
    db_ = std::make_unique<Database>(readers_.file_, Database::Access::read);
  }
  db_->run("BEGIN");
}

Readers::Snapshot::~Snapshot() {
  try {
    db_->run("ROLLBACK");
    const std::lock_guard lock(readers_.mutex_);
    readers_.idle_.push_back(std::move(db_));
  } catch (const std::exception&) {
    // A connection in an unknown state is closed, not lent again.
    db_.reset();
  }
}

}  // namespace daybook
