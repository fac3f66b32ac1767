#pragma once

#include "engine/books/books.h"
#include "engine/posting/verifier.h"
#include "engine/protocol/upkeep.h"

namespace daybook {

// Makes backups, on request and daily at [backup] at, and tells the alarms when a daily one has
// failed. One that fell due while no engine was there is made up for once.
class Backups final : public Condition {
 public:
  Backups(Store& store, Catalog& catalog, Operations& operations, Books& books, Verifier& verifier);

  // Blocks. One thread calls it at a time.
  void makeIfDue();
  // The next daily backup is then made when its time next comes.
  void skipWhatIsDue(Commit& commit);

  std::vector<Finding> alarms(Database& db, const Definitions& definitions,
                              Instant now) const override;

 private:
  protocol::Backup make(const std::filesystem::path& file, const std::string& actor);
  void makeDaily(const Definitions& definitions, Instant now);

  Store& store_;
  Catalog& catalog_;
  Verifier& verifier_;
  std::mutex making_;
  // The latest daily backup that was tried, and when to try it again if it failed.
  std::optional<Date> tried_;
  std::optional<Instant> retry_at_;
};

}  // namespace daybook
