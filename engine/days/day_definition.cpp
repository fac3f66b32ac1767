#include "engine/days/day_definition.h"

#include "engine/values/daily.h"

namespace daybook {

void readDay(const Section& root, Definitions& definitions) {
  const Section section = root.table("day");
  DayDefinition day{
      .mode = section.choice<protocol::CloseMode>("mode").value_or(protocol::CloseMode::sync),
      .reply_deadline = section.duration("reply_deadline"),
      .end_at = section.timeOfDay("end_at"),
      .end_offset = static_cast<int>(section.integer("end_offset", 0, 1).value_or(0))};
  day.slow_after = root.table("alarms").duration("day_waiting").value_or(day.slow_after);
  const Duration timeout = section.duration("reply_timeout").value_or(std::chrono::minutes(2));
  for (const Section& target : section.listedTables("target")) {
    const std::string name = target.requiredText("name");
    if (findNamed(day.targets, name) != nullptr) {
      target.problem("name", "there is a target of this name already");
    } else if (!name.empty()) {
      target.checkName("name", name);
    }
    day.targets.push_back({name, reference(target, "program", definitions.programs, "program"),
                           target.duration("reply_timeout").value_or(timeout)});
  }
  definitions.setPart(day);
}

std::optional<Instant> endTimeOf(const Definitions& definitions, Date date) {
  const auto& day = definitions.part<DayDefinition>();
  if (!day.end_at) {
    return std::nullopt;
  }
  return instantAt(definitions.site.time_zone, date.plusDays(day.end_offset), *day.end_at);
}

Date lastDueDate(const Definitions& definitions, Instant now) {
  const auto& day = definitions.part<DayDefinition>();
  const TimeZone& zone = definitions.site.time_zone;
  return day.end_at ? lastDateReached(zone, *day.end_at, now).plusDays(-day.end_offset)
                    : zone.dateAt(now).plusDays(-1);
}

const ProgramDefinition* programOfTarget(const Definitions& definitions, std::string_view target) {
  const TargetDefinition* found = findNamed(definitions.part<DayDefinition>().targets, target);
  return found == nullptr ? nullptr : findNamed(definitions.programs, found->program);
}

}  // namespace daybook
