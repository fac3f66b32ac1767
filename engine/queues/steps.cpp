#include "engine/queues/steps.h"

#include <algorithm>

namespace daybook {

void addStep(Commit& commit, ItemId item, std::string_view what) {
  commit.db().run("INSERT INTO daybook_steps (item, at, what) VALUES (?, ?, ?)", item, commit.now(),
                  what);
}

void addStep(Commit& commit, ItemId item, std::string_view what, const CallResult& call) {
  const bool has_code = call.ending != Ending::unknown;
  commit.db().run("INSERT INTO daybook_steps VALUES (?, ?, ?, ?, ?, ?)", item, commit.now(), what,
                  call.took.count(), has_code ? toValue(call.code) : Value(), call.output);
}

std::vector<protocol::TimelineStep> stepsOf(Database& db, ItemId item) {
  std::vector<protocol::TimelineStep> steps;
  for (Rows row = db.query("SELECT at, what, took_us, code, output FROM daybook_steps "
                           "WHERE item = ? ORDER BY rowid DESC LIMIT 1000",
                           item);
       row.next();) {
    protocol::TimelineStep& step = steps.emplace_back();
    row.into(step.at, step.what, step.took_us, step.code, step.output);
  }
  std::ranges::reverse(steps);
  return steps;
}

}  // namespace daybook
