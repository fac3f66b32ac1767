#pragma once

#include "engine/days/close.h"
#include "engine/days/day_definition.h"
#include "engine/programs/outside_programs.h"
#include "engine/scripts/sandbox.h"

namespace daybook {

enum class DayAction { query, execute };

// What a target made of a message.
struct TargetAnswer {
  enum class Kind { answered, taken, lost };

  Kind kind = Kind::lost;
  std::int64_t code = 0;
  std::string message;
  std::string result;
};

// Puts the end-of-day messages to programs of every kind.
class TargetCalls {
 public:
  TargetCalls(Catalog& catalog, Books& books, Sandbox& sandbox, OutsidePrograms& programs);

  // For the writer. The same for a day, an action and a target on every run.
  std::string messageId(Date date, DayAction action, std::string_view target) const;

  // For the writer, once the intent is on disk. `done` is called on the loop.
  OutsideProgram::Stop call(const Close& close, const Target& target, DayAction action,
                            std::function<void(TargetAnswer)> done);
  // Runs a SQL target, or an outside one's `then`, and gives its failure. What it changes is
  // logged.
  std::optional<std::string> runScript(Commit& commit, Date date, std::string_view target,
                                       DayAction action, std::string_view result);
  // For the writer: asks one target whether the day may end, and changes nothing.
  void query(Commit& commit, const Close& close, const std::string& target,
             const std::function<void(TargetAnswer)>& done);

 private:
  Script& scriptOf(const TargetDefinition& target);

  Catalog& catalog_;
  Books& books_;
  Sandbox& sandbox_;
  OutsidePrograms& programs_;
};

}  // namespace daybook
