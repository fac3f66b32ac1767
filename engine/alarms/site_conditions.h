#pragma once

#include "engine/books/condition.h"
#include "engine/definitions/catalog.h"
#include "engine/queues/board.h"

namespace daybook {

// The alarms of the queues and of the store, with their thresholds in [alarms].
class SiteConditions final : public Condition {
 public:
  // It stays in force until it is acknowledged.
  static constexpr std::string_view changed_outside = "changed_outside";

  SiteConditions(Store& store, Catalog& catalog, const Board& board);

  std::vector<Finding> alarms(Database& db, const Definitions& definitions,
                              Instant now) const override;

  // Both for the writer. The first notes whether another connection has written to the database.
  void lookForOutsideChange(Commit& commit);
  static void forgetOutsideChange(Commit& commit);

 private:
  Store& store_;
  const Board& board_;
  std::int64_t data_version_;
};

}  // namespace daybook
