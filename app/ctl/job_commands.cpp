#include <algorithm>

#include "app/ctl/commands.h"
#include "app/ctl/interruption.h"
#include "app/ctl/limit.h"
#include "app/ctl/output.h"
#include "app/ctl/reason.h"
#include "app/ctl/table.h"
#include "app/ctl/waiting.h"
#include "engine/protocol/jobs.h"

namespace daybook::ctl {
namespace {

using protocol::JobAction;
using protocol::JobState;

std::string jobCall(const protocol::JobInfo& job) {
  return std::string(trimmed(fmt::format("{} {} {}", job.program, job.param1, job.param2)));
}

std::string jobDuration(const protocol::JobInfo& job) {
  return job.took_us ? describeDuration(Duration(*job.took_us / 1000)) : "";
}

std::string jobLine(const protocol::JobInfo& job) {
  return printable(fmt::format("Job {} ({}) is {}.{}{}", number(job.id), jobCall(job),
                               nameOf(job.state), job.why.empty() ? "" : " ", job.why)) +
         '\n';
}

Report runJobRun(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const protocol::RunJob request{
      arguments.text("PROGRAM"), arguments.text("PARAM1"), arguments.text("PARAM2"),
      arguments.optional("--queue").value_or("jobs"), arguments.optional("--at")};
  Client& client = invocation.client({.monitors = arguments.has("--wait")});
  const auto [queued, queued_json] = invocation.ask(request);
  if (!arguments.has("--wait")) {
    return {queued_json, jobLine(queued) + noEngineNote(invocation)};
  }
  const protocol::JobDetail job = interruptibly(client, "the job goes on", [&, id = queued.id] {
    while (!client.call(protocol::AwaitJob{id}).at_rest) {
    }
    return client.call(protocol::ShowJob{id});
  });
  if (job.state != JobState::done) {
    return {protocol::toJson(job), printableLines(job.output), jobLine(job)};
  }
  return {protocol::toJson(job), printableLines(job.output) + jobLine(job)};
}

Report runJobList(Invocation& invocation) {
  const std::optional<std::int64_t> before = invocation.arguments().integer("--before");
  const auto [jobs, json] = invocation.ask(protocol::ListJobs{
      before ? std::optional(ItemId{*before}) : std::nullopt, limitOf(invocation.arguments())});
  Table table({">ID", "CALL", "STATE", "WHEN", ">CODE", ">TOOK", "BY", "WHY"});
  for (const protocol::JobInfo& job : jobs) {
    table.add({std::to_string(number(job.id)), jobCall(job), std::string(nameOf(job.state)),
               invocation.localTime(job.finished_at.value_or(job.due_at.value_or(job.queued_at))),
               job.code ? std::to_string(*job.code) : "", jobDuration(job),
               job.schedule ? "schedule " + *job.schedule : job.by, job.why});
  }
  return {json, jobs.empty() ? "There are no jobs.\n" : table.text()};
}

Report runJobShow(Invocation& invocation) {
  const auto [job, json] =
      invocation.ask(protocol::ShowJob{ItemId{*invocation.arguments().integer("ID")}});
  Table timeline({"", ""});
  timeline.add(
      {invocation.localTime(job.queued_at), fmt::format("Queued on {} by {}", job.queue, job.by)});
  for (const protocol::TimelineStep& step : job.timeline) {
    timeline.add({invocation.localTime(step.at), step.what});
  }
  return {json, paragraphs({jobLine(job), timeline.text(), printableLines(job.output)})};
}

template <JobAction Action>
Report runJobControl(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const std::string name = arguments.text("ID");
  if (Action == JobAction::cancel || std::ranges::all_of(name, isDigit)) {
    const auto [job, json] = invocation.ask(
        protocol::ControlJob{ItemId{*arguments.integer("ID")}, Action, reasonOf(arguments)});
    return {json, jobLine(job)};
  }
  const bool held = Action == JobAction::hold;
  invocation.ask(protocol::HoldSchedule{name, held, reasonOf(arguments)});
  return {fmt::format(R"({{"name":{},"held":{}}})", protocol::toJson(name), held),
          fmt::format("The schedule {} is {}.\n", printable(name), held ? "held" : "released")};
}

Report runJobSchedules(Invocation& invocation) {
  const auto [schedules, json] = invocation.ask(protocol::ListSchedules{});
  Table table({"NAME", "PROGRAM", "DAILY AT", "NEXT", ">LAST JOB"});
  for (const protocol::ScheduleInfo& it : schedules) {
    table.add({it.name, it.program, it.at, it.held ? "held" : invocation.localTime(it.next_at),
               it.last_job ? std::to_string(number(*it.last_job)) : ""});
  }
  return {json, schedules.empty() ? "There are no daily jobs.\n" : table.text()};
}

Report runJobHosts(Invocation& invocation) {
  const auto [programs, json] = invocation.ask(protocol::ListPrograms{});
  Table table({"PROGRAM", ">PID", "STATE", ">CALLS", "STARTED", "LIBRARY"});
  bool any = false;
  for (const protocol::ProgramInfo& program : programs) {
    for (const protocol::WarmHost& host : program.hosts) {
      table.add({program.name, std::to_string(host.pid), host.busy ? "busy" : "idle",
                 grouped(host.calls), invocation.localTime(host.started_at), host.library});
      any = true;
    }
  }
  return {json, any ? table.text() : "No library is loaded.\n"};
}

Report runJobRecycle(Invocation& invocation) {
  const std::string name = invocation.arguments().text("PROGRAM");
  return {invocation.ask(protocol::RecycleProgram{name}).json,
          fmt::format("Each host of {} is replaced as soon as it is idle.\n", printable(name))};
}

}  // namespace

Command jobCommand() {
  const Parameter program{"PROGRAM", "The name of a [program] in site.toml", Occurs::required};
  const Parameter id{"ID", "The job's id", Occurs::required};
  const Parameter either{"ID", "A job's id, or a daily schedule's name", Occurs::required};
  const Parameter reason = reasonOption();
  return group(
      "job", "Run programs now, later or daily",
      {{"run",
        "Queue a call of a program",
        {program,
         {"PARAM1", "Its first parameter"},
         {"PARAM2", "Its second parameter"},
         {"--queue QUEUE", "The queue to run it on; by default jobs"},
         {"--at TIME", "When, such as 18:30 or \"2027-01-31 06:00\", in the site's time zone"},
         {"--wait", "Wait for it to end, and print its output"}},
        runJobRun,
        {"job run suggest-orders bakery --wait", "job run suggest-orders --at 18:30"}},
       {"list",
        "List jobs, newest first",
        {limitOption(), {"--before ID", "Only those older than this job"}},
        runJobList},
       {"show", "Show a job, with its calls and output", {id}, runJobShow},
       {"hold",
        "Keep a job or a schedule from running",
        {either, reason},
        runJobControl<JobAction::hold>},
       {"release",
        "Let a job or a schedule run again",
        {either, reason},
        runJobControl<JobAction::release>},
       {"cancel",
        "Give up a job that has not started",
        {id, reason},
        runJobControl<JobAction::cancel>},
       {"schedules", "List the daily jobs", {}, runJobSchedules},
       {"hosts", "List the processes that keep libraries loaded", {}, runJobHosts},
       {"recycle", "Replace a library's hosts", {program}, runJobRecycle}});
}

}  // namespace daybook::ctl
