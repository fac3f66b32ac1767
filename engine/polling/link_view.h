#pragma once

#include "engine/polling/links.h"
#include "engine/protocol/transactions.h"

namespace daybook::polling {

// Links as users, the day's check and the alarms see them. For readers.
class LinkView final : public Condition {
 public:
  explicit LinkView(const Links& links) : links_(links) {}

  // Of one link, or of all.
  std::vector<protocol::LinkStatus> statuses(const Reading& reading,
                                             const std::optional<std::string>& name) const;

  std::vector<Finding> stopsClose(Database& db, const Definitions& definitions,
                                  Date day) const override;
  std::vector<Finding> alarms(Database& db, const Definitions& definitions,
                              Instant now) const override;

 private:
  const Links& links_;
};

// A step of a posted transaction's timeline for each site that it goes on to.
std::vector<protocol::TimelineStep> waysOnward(const Reading& reading, const LogRow& row);

// The first position of the log that some link still needs.
std::optional<LogPosition> firstPositionNeeded(Database& db, const Definitions& definitions);

}  // namespace daybook::polling
