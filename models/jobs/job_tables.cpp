#include "models/jobs/job_tables.h"

#include "models/days/day_words.h"
#include "models/strings.h"

namespace daybook::console {

JobTable::JobTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::JobInfo& job) { return QString::number(number(job.id)); },
                 columns(site), parent) {}

Cell JobTable::stateOf(const protocol::JobInfo& job) {
  using protocol::JobState;
  switch (job.state) {
    case JobState::scheduled:
      return {tr("Scheduled"), Tone::plain, Icon::clock};
    case JobState::held:
      return {tr("Held"), Tone::plain, Icon::pause_circle};
    case JobState::waiting:
      return {tr("Waiting"), Tone::plain, Icon::hourglass};
    case JobState::running:
      return {tr("Running"), Tone::accent, Icon::play_circle, true};
    case JobState::stuck:
      return alarmCell(tr("Stuck"));
    case JobState::cancelled:
      return {tr("Cancelled"), Tone::muted, Icon::dash_circle};
    case JobState::done:
      break;
  }
  return {tr("Done"), Tone::plain, Icon::check_circle};
}

std::vector<Column<protocol::JobInfo>> JobTable::columns(const LiveSite& site) {
  using Row = const protocol::JobInfo&;
  return {
      {tr("Job"), ColumnKind::digits,
       [](Row job) {
         return Cell{QString::number(number(job.id)), Tone::muted};
       }},
      {tr("Program"), ColumnKind::label, [](Row job) { return Cell{toQt(job.program)}; }},
      {tr("Parameters"), ColumnKind::prose,
       [](Row job) { return Cell{toQt(job.param1 + ' ' + job.param2).trimmed()}; }},
      {tr("State"), ColumnKind::label,
       [](Row job) {
         Cell state = stateOf(job);
         state.detail = toQt(job.why);
         return state;
       }},
      {tr("When"), ColumnKind::digits,
       [&](Row job) {
         return momentCell(site.format(),
                           job.finished_at.value_or(job.due_at.value_or(job.queued_at)),
                           site.status().now);
       }},
      {tr("Took"), ColumnKind::number,
       [&](Row job) {
         return job.took_us ? Cell{DayWords::duration(site.format(), Duration(*job.took_us / 1000))}
                            : Cell();
       }},
  };
}

ScheduleTable::ScheduleTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::ScheduleInfo& row) { return toQt(row.name); }, columns(site),
                 parent) {}

std::vector<Column<protocol::ScheduleInfo>> ScheduleTable::columns(const LiveSite& site) {
  using Row = const protocol::ScheduleInfo&;
  return {
      {tr("Name"), ColumnKind::prose, [](Row row) { return Cell{toQt(row.name)}; }},
      {tr("Program"), ColumnKind::prose, [](Row row) { return Cell{toQt(row.program)}; }},
      {tr("Daily at"), ColumnKind::digits, [](Row row) { return Cell{toQt(row.at)}; }},
      {tr("Next"), ColumnKind::digits,
       [&](Row row) {
         return row.held ? Cell{tr("Held"), Tone::plain, Icon::pause_circle}
                         : momentCell(site.format(), row.next_at, site.status().now);
       }},
  };
}

HostTable::HostTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const HostRow& row) { return QString::number(row.host.pid); }, columns(site),
                 parent) {}

std::vector<Column<HostRow>> HostTable::columns(const LiveSite& site) {
  using Row = const HostRow&;
  return {
      {tr("Program"), ColumnKind::label, [](Row row) { return Cell{toQt(row.program)}; }},
      {tr("Library"), ColumnKind::prose,
       [](Row row) {
         const QString path = toQt(row.host.library);
         return Cell{.text = path.section('/', -1), .detail = path};
       }},
      {tr("State"), ColumnKind::label,
       [](Row row) {
         return row.host.busy ? Cell{tr("Busy"), Tone::accent} : Cell{tr("Idle")};
       }},
      {tr("Process"), ColumnKind::number,
       [](Row row) {
         return Cell{QString::number(row.host.pid), Tone::muted};
       }},
      {tr("Calls"), ColumnKind::number,
       [&](Row row) { return countCell(site.format(), row.host.calls); }},
      {tr("Age"), ColumnKind::age,
       [&](Row row) { return ageCell(site.format(), row.host.started_at, site.status().now); }},
  };
}

void HostTable::show(const std::vector<protocol::ProgramInfo>& programs) {
  std::vector<HostRow> fresh;
  for (const protocol::ProgramInfo& program : programs) {
    for (const protocol::WarmHost& host : program.hosts) {
      fresh.push_back({program.name, host});
    }
  }
  update(std::move(fresh));
}

}  // namespace daybook::console
