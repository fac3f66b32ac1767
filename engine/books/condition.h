#pragma once

#include "engine/definitions/definitions.h"
#include "engine/store/database.h"

namespace daybook {

struct Finding {
  // What sort of trouble: "stuck", "monitor", "intake".
  std::string kind;
  // The queue, intake or link that it is in. With the kind, this identifies it over time.
  std::string subject;
  // One sentence.
  std::string message;
};

// How a feature tells of its troubles to the day's check and to the alarms, which lie above it.
// Any thread may ask, with the writer's connection or a reader's, so the answer must be quick.
class Condition {
 public:
  virtual ~Condition() = default;

  virtual std::vector<Finding> stopsClose(Database& /*db*/, const Definitions& /*definitions*/,
                                          Date /*day*/) const {
    return {};
  }
  virtual std::vector<Finding> alarms(Database& /*db*/, const Definitions& /*definitions*/,
                                      Instant /*now*/) const {
    return {};
  }
};

}  // namespace daybook
