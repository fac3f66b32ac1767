#include "engine/jobs/jobs.h"

#include "engine/books/journal.h"
#include "engine/queues/steps.h"
#include "engine/values/daily.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

constexpr std::size_t parameter_bytes = 4 * limits::kibibyte;
// Any time zone can show a time within it.
constexpr std::chrono::years longest_delay{100};

struct JobParameters {
  std::string param1;
  std::string param2;
};
BOOST_DESCRIBE_STRUCT(JobParameters, (), (param1, param2))

Instant parseDueTime(const std::string& text, const TimeZone& zone, Instant now) {
  try {
    if (const std::size_t colon = text.find(':'); colon == 1 || colon == 2) {
      const DateTime alone = DateTime::parse((colon == 1 ? "2000-01-01 0" : "2000-01-01 ") + text);
      if (alone.offset) {
        fail(ErrorCode::invalid, "an offset needs a date");
      }
      const auto time = alone.time_of_day;
      return instantAt(zone, lastDateReached(zone, time, now).plusDays(1), time);
    }
    const DateTime given = DateTime::parse(text);
    return given.offset ? given.instant() : instantAt(zone, given.date, given.time_of_day);
  } catch (const Error&) {
    fail(ErrorCode::invalid, "at: {} is not a time such as 18:30 or 2026-01-31T18:30", cited(text));
  }
}

void closeJob(Commit& commit, ItemId id, protocol::JobState ending) {
  commit.db().run("UPDATE daybook_jobs SET finished_at = ?, ending = ? WHERE id = ?", commit.now(),
                  ending, id);
}

// Completes "job 7 …", if the action cannot be done now.
std::optional<std::string_view> obstacleTo(protocol::JobAction action, const Item& item) {
  if (item.state == ItemState::running) {
    return "is running; to end it, cancel its monitor with --now";
  }
  if (item.state == ItemState::stuck) {
    return "is stuck; retry or discard it as stuck work";
  }
  if (action == protocol::JobAction::release && item.state != ItemState::held) {
    return "is not held";
  }
  return std::nullopt;
}

}  // namespace

void checkJobParameter(std::string_view text) {
  if (text.size() > parameter_bytes) {
    fail(ErrorCode::too_large, "may be 4 KiB at most");
  }
  if (text.find('\0') != std::string_view::npos) {
    fail(ErrorCode::invalid, "cannot have a NUL character");
  }
}

Jobs::Jobs(Catalog& catalog, Books& books, Sandbox& sandbox, Queues& queues)
    : catalog_(catalog), books_(books), sandbox_(sandbox), queues_(queues) {
  queues.addKind(*this);
  catalog.addReader([](const Section& /*root*/, Definitions& definitions) {
    if (const std::string usual = protocol::RunJob().queue;
        findNamed(definitions.queues, usual) == nullptr) {
      definitions.queues.push_back({.name = usual, .place = "site.toml: queue." + usual});
    }
  });
}

void Jobs::checkProgram(std::string_view name) {
  const std::vector<ProgramDefinition>& programs = catalog_.current()->programs;
  const ProgramDefinition* program = findNamed(programs, name);
  if (program == nullptr) {
    fail(ErrorCode::not_found, "there is no program {}; {}", cited(name), choicesOf(programs));
  }
  scriptOf(*program);
}

ItemId Jobs::add(Commit& commit, const protocol::RunJob& job,
                 std::optional<std::string_view> schedule) {
  const Definitions& definitions = *catalog_.current();
  checkProgram(job.program);
  for (const auto& [name, text] :
       {std::pair("param1", &job.param1), std::pair("param2", &job.param2)}) {
    try {
      checkJobParameter(*text);
    } catch (const Error& error) {
      throw error.at(name);
    }
  }

  const ItemId id = books_.log.newId();
  const std::string key =
      job.param1.empty() ? fmt::format("#{}", number(id)) : printable(job.param1);
  const std::string data = protocol::toJson(JobParameters{job.param1, job.param2});
  const Date date = books_.calendar.current();
  Item item = Item::of({id, job.program, key, definitions.site.id, date, date, Money(), 1,
                        commit.actor(), commit.now(), data},
                       kind, job.queue);
  if (job.at) {
    item.due_at = parseDueTime(*job.at, definitions.site.time_zone, commit.now());
    if (item.due_at > commit.now() + longest_delay) {
      fail(ErrorCode::invalid, "at: may be {} years ahead at most", longest_delay.count());
    }
    item.state = item.due_at > commit.now() ? ItemState::scheduled : ItemState::ready;
  }
  queues_.add(commit, item, item.key);
  commit.db().run("INSERT INTO daybook_jobs VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", id,
                  job.program, job.param1, job.param2, job.queue, schedule, commit.actor(),
                  commit.now());
  journal(commit, "queued", fmt::format("job {}", number(id)), job.program);
  return id;
}

void Jobs::control(Commit& commit, const protocol::ControlJob& request) {
  using protocol::JobAction;
  const std::string subject = fmt::format("job {}", number(request.id));
  std::optional<Item> item = findItem(commit.db(), request.id);
  if (!commit.db().value<bool>("SELECT 1 FROM daybook_jobs WHERE id = ?", request.id)) {
    fail(ErrorCode::not_found, "there is no {}", subject);
  }
  if (const auto obstacle = item ? obstacleTo(request.action, *item) : "has finished") {
    fail(ErrorCode::refused, "{} {}", subject, *obstacle);
  }
  std::string_view done = "Released";
  if (request.action == JobAction::cancel) {
    done = "Cancelled";
    queues_.discard(commit, *item);
  } else if (request.action == JobAction::hold) {
    done = "Held";
    queues_.withdraw(commit, *item, ItemState::held);
  } else if (item->due_at > commit.now()) {
    queues_.setState(commit, *item, ItemState::scheduled);
  } else {
    queues_.release(commit, *item, item->key);
  }
  addStep(commit, request.id,
          fmt::format("{} by {}{}{}", done, commit.actor(), request.reason.empty() ? "" : ": ",
                      request.reason));
  journal(commit, lowerCase(done), subject, request.reason);
}

const ProgramDefinition* Jobs::programOf(const Item& item) const {
  return findNamed(catalog_.current()->programs, item.type);
}

Call Jobs::callFor(const Item& item) const {
  auto parameters = protocol::fromJson<JobParameters>(item.data);
  return {.param1 = std::move(parameters.param1),
          .param2 = std::move(parameters.param2),
          .input = fmt::format(R"({{"id":{}}})", number(item.id))};
}

Script& Jobs::scriptOf(const ProgramDefinition& program) {
  return sandbox_.script(&program, program, [] {
    return Vocabulary{{"$id", "$param1", "$param2", "$date"}};
  });
}

void Jobs::run(Commit& /*commit*/, const Item& item) {
  const ProgramDefinition* program = programOf(item);
  if (program == nullptr) {
    fail(ErrorCode::refused, "There is no longer a program {}", item.type);
  }
  const auto parameters = protocol::fromJson<JobParameters>(item.data);
  const Date date = books_.calendar.current();
  std::vector values{toValue(item.id), toValue(parameters.param1), toValue(parameters.param2),
                     toValue(date)};
  Arena text;
  Script& script = scriptOf(*program);
  script.appendResult(item.result.value_or(""), values, text);
  script.run(values);
}

void Jobs::finish(Commit& commit, const Item& item) {
  if (programOf(item)->script) {
    Booking entry = item.booking();
    entry.date = books_.calendar.current();
    sandbox_.record(commit, LogEntryKind::scripted, entry);
  }
  closeJob(commit, item.id, protocol::JobState::done);
}

void Jobs::discard(Commit& commit, const Item& item) {
  closeJob(commit, item.id, protocol::JobState::cancelled);
}

}  // namespace daybook
