#pragma once

#include "engine/books/books.h"
#include "engine/protocol/upkeep.h"

namespace daybook {

// Expires program output, and moves complete days from the log to archive files, as [history]
// says. It tells the alarms when it cannot.
class History final : public Condition {
 public:
  // Gives the first entry of the log that a feature still needs in the database, if any. It is
  // asked with a reader's connection, and again with the writer's before anything is removed.
  using Need = std::function<std::optional<LogPosition>(Database&, const Definitions&)>;

  History(Store& store, Catalog& catalog, Operations& operations, Books& books);

  // While the engine is being wired.
  void keepFrom(Need need) { needs_.push_back(std::move(need)); }

  // Blocks. One thread calls it at a time.
  void tidyIfDue();

  std::vector<Finding> alarms(Database& db, const Definitions& definitions,
                              Instant now) const override;

 private:
  protocol::Archived tidy();
  bool archiveNextDay(const Definitions& definitions, protocol::Archived& done);
  std::int64_t lastToSpare(Database& db, const Definitions& definitions) const;
  // Commits the slice again and again, until it finds nothing to do. Gives the sum.
  std::int64_t repeat(const std::function<std::int64_t(Commit&)>& slice);

  Store& store_;
  Catalog& catalog_;
  std::vector<Need> needs_;
  std::mutex tidying_;
  Instant tidied_at_;
  std::int64_t tidied_version_ = 0;
  mutable std::mutex mutex_;
  std::optional<std::string> failure_;
};

}  // namespace daybook
