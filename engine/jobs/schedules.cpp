#include "engine/jobs/schedules.h"

#include "engine/books/journal.h"
#include "engine/loop/wall_timer.h"
#include "engine/values/daily.h"

namespace daybook {
namespace {

struct ScheduleDefinition {
  std::string name;
  protocol::RunJob job;
  std::chrono::minutes at{};
};
using ScheduleDefinitions = std::vector<ScheduleDefinition>;

std::string readJobParameter(const Section& section, std::string_view key) {
  std::string text = section.text(key).value_or("");
  try {
    checkJobParameter(text);
  } catch (const Error& error) {
    section.problem(key, error.what());
  }
  return text;
}

void readSchedules(const Section& root, Definitions& definitions) {
  ScheduleDefinitions schedules;
  for (const Section& section : root.namedTables("job")) {
    protocol::RunJob job{reference(section, "program", definitions.programs, "program"),
                         readJobParameter(section, "param1"), readJobParameter(section, "param2")};
    if (section.has("queue")) {
      job.queue = reference(section, "queue", definitions.queues, "queue");
    }
    if (!section.has("at")) {
      section.problem("at", "is required");
    }
    schedules.push_back(
        {section.name(), job, section.timeOfDay("at").value_or(std::chrono::minutes())});
  }
  definitions.setPart(schedules);
}

struct StoredSchedule {
  Date last_date;
  std::optional<ItemId> last_job;
  bool held = false;
};

StoredSchedule storedSchedule(Database& db, const std::string& name) {
  StoredSchedule stored;
  if (Rows row =
          db.query("SELECT last_date, last_job, held FROM daybook_schedules WHERE name = ?", name);
      row.next()) {
    row.into(stored.last_date, stored.last_job, stored.held);
  }
  return stored;
}

void storeSchedule(Database& db, const std::string& name, const StoredSchedule& stored) {
  db.run("REPLACE INTO daybook_schedules VALUES (?, ?, ?, ?)", name, stored.last_date,
         stored.last_job, stored.held);
}

std::vector<protocol::ScheduleInfo> listSchedules(const protocol::ListSchedules& /*request*/,
                                                  const Reading& reading) {
  std::vector<protocol::ScheduleInfo> all;
  const TimeZone& zone = reading.definitions.site.time_zone;
  for (const ScheduleDefinition& schedule : reading.definitions.part<ScheduleDefinitions>()) {
    const StoredSchedule stored = storedSchedule(reading.db, schedule.name);
    all.push_back({schedule.name, schedule.job.program, formatTimeOfDay(schedule.at), stored.held,
                   instantAt(zone, stored.last_date.plusDays(1), schedule.at), stored.last_job});
  }
  return all;
}

}  // namespace

Schedules::Schedules(Store& store, Catalog& catalog, Operations& operations, Jobs& jobs)
    : store_(store), catalog_(catalog), jobs_(jobs) {
  catalog.addReader(readSchedules);
  catalog.onApply([this](Commit& commit, const Definitions& previous, auto& /*changes*/) {
    adopt(commit, previous);
  });
  operations.read<protocol::ListSchedules>(listSchedules);
  operations.write<protocol::HoldSchedule>([this](const auto& request, Commit& commit) {
    hold(commit, request);
    return protocol::Done();
  });
}

void Schedules::start(Commit& commit) {
  running_ = true;
  queueWhatIsDue(commit);
}

// A new schedule, or a new time, first runs when that time next comes.
void Schedules::adopt(Commit& commit, const Definitions& previous) {
  const Definitions& next = *catalog_.current();
  for (const ScheduleDefinition& schedule : next.part<ScheduleDefinitions>()) {
    jobs_.checkProgram(schedule.job.program);
    const ScheduleDefinition* was = findNamed(previous.part<ScheduleDefinitions>(), schedule.name);
    if (was == nullptr || was->at != schedule.at) {
      StoredSchedule stored =
          was != nullptr ? storedSchedule(commit.db(), was->name) : StoredSchedule();
      stored.last_date = lastDateReached(next.site.time_zone, schedule.at, commit.now());
      storeSchedule(commit.db(), schedule.name, stored);
    }
  }
  queueWhatIsDue(commit);
}

void Schedules::hold(Commit& commit, const protocol::HoldSchedule& request) {
  const auto& schedules = catalog_.current()->part<ScheduleDefinitions>();
  if (findNamed(schedules, request.name) == nullptr) {
    fail(ErrorCode::not_found, "there is no daily job {}; {}", cited(request.name),
         choicesOf(schedules));
  }
  commit.db().run("UPDATE daybook_schedules SET held = ? WHERE name = ?", request.held,
                  request.name);
  journal(commit, request.held ? "held" : "released", "schedule " + request.name, request.reason);
}

void Schedules::queueWhatIsDue(Commit& commit) {
  if (!running_) {
    return;
  }
  const TimeZone& zone = catalog_.current()->site.time_zone;
  std::optional<Instant> next;
  for (const ScheduleDefinition& schedule : catalog_.current()->part<ScheduleDefinitions>()) {
    StoredSchedule stored = storedSchedule(commit.db(), schedule.name);
    if (const Date reached = lastDateReached(zone, schedule.at, commit.now());
        reached > stored.last_date) {
      // Runs must not pile up behind a stopped monitor.
      const auto last = findItemHead(commit.db(), stored.last_job.value_or(ItemId{}));
      if (stored.held || (last && last->state != ItemState::stuck)) {
        journal(commit, "skipped", "schedule " + schedule.name,
                stored.held ? "it is held" : "its last job has not finished");
      } else {
        stored.last_job = jobs_.add(commit, schedule.job, schedule.name);
      }
      stored.last_date = reached;
      storeSchedule(commit.db(), schedule.name, stored);
    }
    const Instant due = instantAt(zone, stored.last_date.plusDays(1), schedule.at);
    next = std::min(due, next.value_or(due));
  }
  commit.whenDurable([this, next] {
    const auto wake = [this] {
      store_.writer.persist({.run = [this](Commit& later) { queueWhatIsDue(later); }});
    };
    timer_ = next ? atWallTime(store_.loop, store_.clock, *next, wake) : nullptr;
  });
}

}  // namespace daybook
