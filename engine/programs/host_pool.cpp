#include "engine/programs/host_pool.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "engine/programs/call_results.h"

namespace daybook {
namespace {

using Steady = std::chrono::steady_clock;

// How long a library's exit handlers may take.
constexpr std::chrono::seconds leaving_time(2);

}  // namespace

struct HostPool::Run {
  const Call& current() const { return calls[results.size()]; }
  Duration timeout() const { return timeoutOf(current(), *program); }
  bool failed() const { return !results.empty() && results.back().ending != Ending::succeeded; }
  bool over() const { return stopped || failed() || results.size() == calls.size(); }

  Program program;
  std::vector<Call> calls;
  OutsideProgram::OnResults done;
  std::vector<CallResult> results;

  Host* host = nullptr;
  // The calls before this one have been given to a host.
  std::size_t sent = 0;
  bool stopped = false;
  const Call* timed_out = nullptr;
  Steady::time_point current_began;
  EventLoop::Timer timer;
  Steady::time_point timer_due;
};

struct HostPool::Host {
  // The result of the call that was next when the host ended. None if another host may yet make it.
  std::optional<CallResult> interruptedCall(const HostEnd& end) const {
    const bool late = run->timed_out == &run->current();
    const std::string how = late ? "timed out after " + describeDuration(run->timeout()) : end.how;
    if (end.begun ? *end.begun > calls : pid != 0) {
      return storable({.ending = Ending::unknown,
                       .message = "the program " + how,
                       .output = end.output,
                       .took = std::chrono::ceil<std::chrono::microseconds>(Steady::now() -
                                                                            run->current_began)});
    }
    if (run->stopped || calls > 0) {
      return std::nullopt;
    }
    return storable({.ending = Ending::cannot_start,
                     .message = end.load_error.empty()
                                    ? fmt::format("{} {} while it was being loaded", file.path, how)
                                    : end.load_error,
                     .output = end.output});
  }

  void kill() {
    leaving = true;
    process->kill();
  }

  Program program;
  ProgramFile file;
  Instant started_at;
  std::shared_ptr<HostProcess> process;
  // 0 until it has loaded its program.
  std::int64_t pid = 0;
  std::int64_t calls = 0;
  std::shared_ptr<Run> run;
  // It leaves as soon as it is idle.
  bool retired = false;
  bool leaving = false;
  EventLoop::Timer leaving_timer;
};

HostPool::HostPool(EventLoop& loop, std::filesystem::path site_folder, const Clock& clock)
    : loop_(loop), site_folder_(std::move(site_folder)), clock_(clock) {}

HostPool::~HostPool() {
  for (Host& host : hosts_) {
    host.run ? host.process->kill() : host.process->dismiss();
  }
  const auto deadline = Steady::now() + leaving_time;
  for (Host& host : hosts_) {
    if (!host.process->awaitEnd(deadline)) {
      host.process->kill();
    }
  }
  for (Host& host : hosts_) {
    host.process->awaitEnd(deadline + leaving_time);
  }
}

void HostPool::define(std::vector<Program> programs) {
  const std::scoped_lock lock(mutex_);
  programs_ = std::move(programs);
  for (Host& host : hosts_) {
    if (std::ranges::count(programs_, host.program) == 0) {
      retire(host);
    }
  }
  for (const Program& program : programs_) {
    startPreloaded(program);
  }
}

void HostPool::preload() {
  const std::scoped_lock lock(mutex_);
  preloading_ = true;
  for (const Program& program : programs_) {
    startPreloaded(program);
  }
}

void HostPool::recycle(std::string_view name) {
  const std::scoped_lock lock(mutex_);
  for (Host& host : hosts_) {
    if (host.program->name == name) {
      retire(host);
    }
  }
}

std::vector<HostInfo> HostPool::libraryHosts() const {
  const std::scoped_lock lock(mutex_);
  std::vector<HostInfo> found;
  for (const Host& host : hosts_) {
    if (host.program->kind == ProgramKind::library && host.pid != 0 && !host.leaving) {
      found.push_back({.program = host.program->name,
                       .library = host.file.path,
                       .pid = host.pid,
                       .started_at = host.started_at,
                       .calls = host.calls,
                       .busy = host.run != nullptr});
    }
  }
  return found;
}

OutsideProgram::Stop HostPool::run(Program program, std::vector<Call> calls,
                                   OutsideProgram::OnResults done) {
  const auto run = std::make_shared<Run>(
      Run{.program = std::move(program), .calls = std::move(calls), .done = std::move(done)});
  run->results.reserve(run->calls.size());
  const std::scoped_lock lock(mutex_);
  advance(run);
  return [weak_pool = weak_from_this(), weak_run = std::weak_ptr(run)] {
    const auto pool = weak_pool.lock();
    const auto unfinished = weak_run.lock();
    if (pool && unfinished) {
      pool->stop(unfinished);
    }
  };
}

void HostPool::onReady(Host& host, std::int64_t pid) {
  const std::scoped_lock lock(mutex_);
  host.pid = pid;
  if (host.run) {
    startClock(host.run);
  }
}

void HostPool::onAnswered(Host& host, std::vector<CallResult> results) {
  const std::scoped_lock lock(mutex_);
  const std::shared_ptr<Run> run = host.run;
  // Only a library that writes to its host's socket can cause this.
  if (!run || run->results.size() + results.size() > run->sent) {
    host.kill();
    return;
  }
  host.calls += std::ssize(results);
  std::ranges::move(results, std::back_inserter(run->results));
  if (run->failed()) {
    host.kill();
  }
  if (host.leaving) {
    return;
  }
  if (run->results.size() < run->sent) {
    startClock(run);
    return;
  }
  host.run = nullptr;
  if (host.retired || host.calls == host.program->recycle_after) {
    retire(host);
  }
  advance(run);
}

void HostPool::onEnded(Host& host, const HostEnd& end) {
  const std::scoped_lock lock(mutex_);
  if (const auto& run = host.run) {
    if (!run->failed() && run->results.size() < run->sent) {
      if (auto result = host.interruptedCall(end)) {
        run->results.push_back(std::move(*result));
      }
    }
    run->host = nullptr;
    waiting_.push_back(run);
  } else if (!host.leaving) {
    spdlog::warn("program {}: {}", host.program->name,
                 end.load_error.empty() ? "its idle host " + end.how : end.load_error);
  }
  // One that dies unused would otherwise be started again without end.
  const bool replace = host.retired || (host.pid != 0 && (host.calls > 0 || host.run));
  const std::string name = host.program->name;
  hosts_.remove_if([&host](const Host& each) { return &each == &host; });

  for (const auto& run : std::exchange(waiting_, {})) {
    advance(run);
  }
  for (const Program& program : programs_) {
    if (replace && program->name == name) {
      startPreloaded(program);
    }
  }
}

void HostPool::onDeadline(const std::shared_ptr<Run>& run) {
  const std::scoped_lock lock(mutex_);
  if (run->host == nullptr || run->host->leaving) {
    return;
  }
  if (Steady::now() < run->current_began + run->timeout()) {
    awaitDeadline(run);
    return;
  }
  run->timed_out = &run->current();
  run->host->kill();
}

void HostPool::stop(const std::shared_ptr<Run>& run) {
  const std::scoped_lock lock(mutex_);
  run->stopped = true;
  if (run->host != nullptr) {
    run->host->kill();
  }
}

// Gives a run that has no host its next one, or else its end.
void HostPool::advance(const std::shared_ptr<Run>& run) {
  run->host = nullptr;
  run->timer = nullptr;
  if (!run->over()) {
    try {
      run->host = hostFor(run->program);
    } catch (const std::exception& error) {
      run->results.push_back(cannotStart(error.what()));
    }
  }
  if (run->over()) {
    deliver(loop_, std::move(run->done), std::move(run->results));
    return;
  }
  if (run->host == nullptr) {
    waiting_.push_back(run);
    return;
  }

  Host& host = *run->host;
  auto calls = std::span(run->calls).subspan(run->results.size());
  if (const std::int64_t left = host.program->recycle_after - host.calls; left > 0) {
    calls = calls.first(std::min(calls.size(), static_cast<std::size_t>(left)));
  }
  host.run = run;
  run->sent = run->results.size() + calls.size();
  run->timed_out = nullptr;
  host.process->send(calls);
  startClock(run);
}

// Null while an old host is leaving, since it may hold a lock or a port that a new one would need.
HostPool::Host* HostPool::hostFor(const Program& program) {
  ProgramFile file = findProgramFile(site_folder_, *program);
  bool one_is_leaving = false;
  Host* idle = nullptr;
  for (Host& host : hosts_) {
    if (host.program == program && host.file != file) {
      retire(host);
    }
    if (!host.run && host.leaving && host.program->name == program->name) {
      one_is_leaving = true;
    }
    if (!host.run && !host.leaving && host.program == program && idle == nullptr) {
      idle = &host;
    }
  }
  return idle != nullptr || one_is_leaving ? idle : &startHost(program, std::move(file));
}

HostPool::Host& HostPool::startHost(const Program& program, ProgramFile file) {
  std::vector<std::string> arguments{std::string(nameOf(program->kind)), file.path};
  arguments.insert(arguments.end(), program->command.begin() + 1, program->command.end());

  // It joins the others only once it has started. A host's events cannot outlive it or the pool.
  std::list<Host> added;
  Host& host = added.emplace_back(
      Host{.program = program, .file = std::move(file), .started_at = clock_.now()});
  host.retired = std::ranges::count(programs_, program) == 0;
  host.process = std::make_shared<HostProcess>(
      loop_, site_folder_, arguments,
      HostProcess::Events{
          .ready = [this, &host](std::int64_t pid) { onReady(host, pid); },
          .answered = [this, &host](auto results) { onAnswered(host, std::move(results)); },
          .ended = [this, &host](const HostEnd& end) { onEnded(host, end); }});
  hosts_.splice(hosts_.end(), added);
  return host;
}

void HostPool::startPreloaded(const Program& program) {
  const auto serves = [&program](const Host& host) { return host.program->name == program->name; };
  if (!preloading_ || !program->preload || program->kind != ProgramKind::library ||
      std::ranges::any_of(hosts_, serves)) {
    return;
  }
  try {
    startHost(program, findProgramFile(site_folder_, *program));
  } catch (const std::exception& error) {
    spdlog::warn("program {}: {}", program->name, error.what());
  }
}

// One timer serves many calls: when it falls due, it is set again for the call then in progress.
void HostPool::startClock(const std::shared_ptr<Run>& run) {
  run->current_began = Steady::now();
  if (!run->timer || run->current_began + run->timeout() < run->timer_due) {
    awaitDeadline(run);
  }
}

void HostPool::awaitDeadline(const std::shared_ptr<Run>& run) {
  run->timer_due = run->current_began + run->timeout();
  run->timer = loop_.after(run->timer_due - Steady::now(), [this, weak_run = std::weak_ptr(run)] {
    if (const auto unfinished = weak_run.lock()) {
      onDeadline(unfinished);
    }
  });
}

void HostPool::retire(Host& host) {
  host.retired = true;
  if (host.run || host.leaving) {
    return;
  }
  host.leaving = true;
  host.process->dismiss();
  host.leaving_timer = loop_.after(leaving_time, [weak = std::weak_ptr(host.process)] {
    if (const auto process = weak.lock()) {
      process->kill();
    }
  });
}

}  // namespace daybook
