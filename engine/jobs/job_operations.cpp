#include "engine/books/journal.h"
#include "engine/jobs/jobs.h"
#include "engine/queues/steps.h"

namespace daybook {
namespace {

using protocol::JobState;

constexpr Duration longest_wait = std::chrono::seconds(30);

JobState jobStateOf(const Item& item) {
  switch (item.state) {
    case ItemState::scheduled:
      return JobState::scheduled;
    case ItemState::held:
      return JobState::held;
    case ItemState::running:
      return JobState::running;
    case ItemState::stuck:
      return JobState::stuck;
    default:
      return JobState::waiting;
  }
}

protocol::JobInfo readJob(const Reading& reading, const ItemView& view, ItemId id,
                          bool with_output) {
  Rows row = reading.db.query("SELECT * FROM daybook_jobs WHERE id = ?", id);
  if (!row.next()) {
    fail(ErrorCode::not_found, "there is no job {}", number(id));
  }
  protocol::JobInfo job;
  std::optional<JobState> ending;
  row.into(job.id, job.program, job.param1, job.param2, job.queue, job.schedule, job.by,
           job.queued_at, job.finished_at, ending);
  if (const std::optional<Item> item = findItemHead(reading.db, id)) {
    job.state = jobStateOf(*item);
    job.due_at = item->due_at;
    job.why = view.why(reading, *item).sentence;
  } else {
    job.state = ending.value();
  }
  Rows call = reading.db.query(
      "SELECT code, took_us, iif(?, output, '') FROM daybook_steps "
      "WHERE item = ? AND took_us IS NOT NULL ORDER BY rowid DESC",
      with_output, id);
  if (call.next()) {
    call.into(job.code, job.took_us, job.output);
  } else if (job.state == JobState::done || job.state == JobState::stuck) {
    const ProgramDefinition* program = findNamed(reading.definitions.programs, job.program);
    if (program != nullptr && program->kind == ProgramKind::sql) {
      job.code = job.state == JobState::done ? 0 : 1;
    }
  }
  return job;
}

std::vector<protocol::ProgramInfo> listPrograms(const Definitions& definitions,
                                                const std::vector<HostInfo>& hosts) {
  std::vector<protocol::ProgramInfo> all;
  for (const ProgramDefinition& program : definitions.programs) {
    all.push_back({program.name, std::string(nameOf(program.kind)), program.idempotent});
    for (const HostInfo& host : hosts) {
      if (host.program == program.name) {
        all.back().hosts.push_back(
            {host.pid, host.library, host.started_at, host.calls, host.busy});
      }
    }
  }
  return all;
}

void awaitJob(Commit& commit, Watches& watches, ItemId id, const Reply<protocol::JobWait>& reply) {
  const std::optional<Item> item = findItemHead(commit.db(), id);
  Pending pending;
  if (item) {
    pending.add(id, item->queue);
  }
  // Its queue may well be idle until it is due.
  const bool not_due = item && item->state == ItemState::scheduled;
  const Duration timeout =
      not_due ? std::clamp(*item->due_at - commit.now(), Duration(50), longest_wait) : longest_wait;
  watches.watch(
      commit, pending, item && !not_due ? Watch::Until::idle : Watch::Until::settled, timeout,
      [reply, deadline = std::chrono::steady_clock::now() + timeout](const Outcome& outcome) {
        reply({outcome.waiting == 0 || std::chrono::steady_clock::now() < deadline});
      });
}

}  // namespace

void serveJobs(Store& store, Catalog& catalog, Operations& operations, Queueing& queueing,
               Jobs& jobs, OutsidePrograms& programs) {
  const auto written = [&](Commit& commit, ItemId id) {
    return readJob({commit.db(), *catalog.current(), {}, commit.now()}, queueing.view, id, false);
  };
  operations.write<protocol::RunJob>([&jobs, written](const auto& request, Commit& commit) {
    return written(commit, jobs.add(commit, request, std::nullopt));
  });
  operations.write<protocol::ControlJob>([&jobs, written](const auto& request, Commit& commit) {
    jobs.control(commit, request);
    return written(commit, request.id);
  });
  operations.read<protocol::ListJobs>([&](const auto& request, const Reading& reading) {
    std::vector<protocol::JobInfo> all;
    for (Rows row = reading.db.query(
             "SELECT id FROM daybook_jobs WHERE id < ? ORDER BY id DESC LIMIT ?",
             request.before.value_or(ItemId{std::numeric_limits<std::int64_t>::max()}),
             pageSize(request.limit));
         row.next();) {
      all.push_back(readJob(reading, queueing.view, row.get<ItemId>(0), false));
    }
    return all;
  });
  operations.read<protocol::ShowJob>([&](const auto& request, const Reading& reading) {
    return protocol::JobDetail{readJob(reading, queueing.view, request.id, true),
                               stepsOf(reading.db, request.id)};
  });
  operations.serve<protocol::AwaitJob>(
      [&](const auto& request, const Reply<protocol::JobWait>& reply) {
        store.writer.submit(
            {.run = [&, id = request.id,
                     reply](Commit& commit) { awaitJob(commit, queueing.watches, id, reply); },
             .done = refuseOnError(reply)});
      });

  operations.serve<protocol::ListPrograms>([&](const auto& /*request*/, const auto& reply) {
    reply(listPrograms(*catalog.published(), programs.hosts()));
  });
  operations.write<protocol::RecycleProgram>([&](const auto& request, Commit& commit) {
    const ProgramDefinition* program = findNamed(catalog.current()->programs, request.name);
    if (program == nullptr || program->kind != ProgramKind::library) {
      fail(ErrorCode::not_found, "there is no library program {}", cited(request.name));
    }
    journal(commit, "replaced the hosts of", "program " + request.name);
    commit.whenDurable([&programs, name = request.name] { programs.recycle(name); });
    return protocol::Done();
  });
}

}  // namespace daybook
