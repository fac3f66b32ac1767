#pragma once

#include "engine/definitions/definitions.h"
#include "engine/protocol/days.h"

namespace daybook {

struct TargetDefinition {
  std::string name;
  std::string program;
  Duration reply_timeout{};
};

// [day]
struct DayDefinition {
  protocol::CloseMode mode = protocol::CloseMode::sync;
  std::optional<Duration> reply_deadline;
  std::optional<std::chrono::minutes> end_at;
  // 1 if a date ends on the calendar day after it.
  int end_offset = 0;
  std::vector<TargetDefinition> targets;
  // How long a close may be under way before that is an alarm.
  Duration slow_after = std::chrono::minutes(30);
};

// A SectionReader.
void readDay(const Section& root, Definitions& definitions);

// When end_at comes for the date, if there is one.
std::optional<Instant> endTimeOf(const Definitions& definitions, Date date);
// The latest date that should have ended by now: by end_at, or else yesterday.
Date lastDueDate(const Definitions& definitions, Instant now);
// Null if the target is no longer defined.
const ProgramDefinition* programOfTarget(const Definitions& definitions, std::string_view target);

}  // namespace daybook
