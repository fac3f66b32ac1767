#pragma once

#include "engine/protocol/transactions.h"

// Plain calls of programs, their daily schedules, and the hosts that keep libraries warm.
namespace daybook::protocol {

BOOST_DEFINE_ENUM_CLASS(JobState, scheduled, held, waiting, running, stuck, done, cancelled)

struct JobInfo {
  ItemId id{};
  JobState state = JobState::waiting;
  // These three are of its last call. A script has the code 0, or 1 if it failed.
  std::optional<std::int64_t> code;
  std::string output;
  std::optional<std::int64_t> took_us;
  std::string program;
  std::string param1;
  std::string param2;
  std::string queue;
  // The schedule that queued it, if one did.
  std::optional<std::string> schedule;
  std::string by;
  Instant queued_at;
  std::optional<Instant> due_at;
  std::optional<Instant> finished_at;
  std::string why;
};
BOOST_DESCRIBE_STRUCT(JobInfo, (),
                      (id, state, code, output, took_us, program, param1, param2, queue, schedule,
                       by, queued_at, due_at, finished_at, why))

struct RunJob {
  static constexpr Route route{Method::post, "/v1/jobs", Right::operate,
                               "Queue a call of a program, for now or for later"};
  using Response = JobInfo;
  std::string program;
  std::string param1;
  std::string param2;
  std::string queue = "jobs";
  // "18:30" is the next such time. A date and time is in the site's zone, unless it has an offset.
  std::optional<std::string> at;
};
BOOST_DESCRIBE_STRUCT(RunJob, (), (program, param1, param2, queue, at))

struct ListJobs {
  static constexpr Route route{Method::get, "/v1/jobs", Right::view,
                               "List jobs, newest first and without their output"};
  using Response = std::vector<JobInfo>;
  std::optional<ItemId> before;
  std::int64_t limit = 200;
};
BOOST_DESCRIBE_STRUCT(ListJobs, (), (before, limit))

struct JobDetail : JobInfo {
  std::vector<TimelineStep> timeline;
};
BOOST_DESCRIBE_STRUCT(JobDetail, (JobInfo), (timeline))

struct ShowJob {
  static constexpr Route route{Method::get, "/v1/jobs/{id}", Right::view,
                               "Show a job, with each of its calls"};
  using Response = JobDetail;
  ItemId id{};
};
BOOST_DESCRIBE_STRUCT(ShowJob, (), (id))

struct JobWait {
  // False if the time was up first.
  bool at_rest = false;
};
BOOST_DESCRIBE_STRUCT(JobWait, (), (at_rest))

struct AwaitJob {
  static constexpr Route route{Method::post, "/v1/jobs/{id}/wait", Right::view,
                               "Wait up to 30 s until a job can get no further by itself"};
  using Response = JobWait;
  ItemId id{};
};
BOOST_DESCRIBE_STRUCT(AwaitJob, (), (id))

BOOST_DEFINE_ENUM_CLASS(JobAction, hold, release, cancel)

struct ControlJob {
  static constexpr Route route{Method::post, "/v1/jobs/{id}/control", Right::operate,
                               "Hold, release or cancel a job that is not running"};
  using Response = JobInfo;
  ItemId id{};
  JobAction action = JobAction::hold;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(ControlJob, (), (id, action, reason))

struct ScheduleInfo {
  std::string name;
  std::string program;
  // "06:00", in the site's time zone.
  std::string at;
  bool held = false;
  Instant next_at;
  std::optional<ItemId> last_job;
};
BOOST_DESCRIBE_STRUCT(ScheduleInfo, (), (name, program, at, held, next_at, last_job))

struct ListSchedules {
  static constexpr Route route{Method::get, "/v1/schedules", Right::view, "List the daily jobs"};
  using Response = std::vector<ScheduleInfo>;
};
BOOST_DESCRIBE_STRUCT(ListSchedules, (), ())

struct HoldSchedule {
  static constexpr Route route{Method::post, "/v1/schedules/{name}/hold", Right::operate,
                               "Hold a daily job or, with held false, release it"};
  using Response = Done;
  std::string name;
  bool held = true;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(HoldSchedule, (), (name, held, reason))

struct WarmHost {
  std::int64_t pid = 0;
  std::string library;
  Instant started_at;
  std::int64_t calls = 0;
  bool busy = false;
};
BOOST_DESCRIBE_STRUCT(WarmHost, (), (pid, library, started_at, calls, busy))

struct ProgramInfo {
  std::string name;
  std::string kind;
  bool idempotent = false;
  std::vector<WarmHost> hosts;
};
BOOST_DESCRIBE_STRUCT(ProgramInfo, (), (name, kind, idempotent, hosts))

struct ListPrograms {
  static constexpr Route route{Method::get, "/v1/programs", Right::view,
                               "List the programs, each library with its warm hosts"};
  using Response = std::vector<ProgramInfo>;
};
BOOST_DESCRIBE_STRUCT(ListPrograms, (), ())

struct RecycleProgram {
  static constexpr Route route{Method::post, "/v1/programs/{name}/recycle", Right::operate,
                               "Replace a library's hosts, each as soon as it is idle"};
  using Response = Done;
  std::string name;
};
BOOST_DESCRIBE_STRUCT(RecycleProgram, (), (name))

}  // namespace daybook::protocol
