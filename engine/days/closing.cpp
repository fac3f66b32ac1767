#include "engine/days/closing.h"

#include "engine/books/journal.h"
#include "engine/days/built_in_checks.h"
#include "engine/days/close_table.h"
#include "engine/days/hold_over.h"
#include "engine/days/seal.h"
#include "engine/programs/call_limits.h"
#include "engine/values/utf8.h"

namespace daybook {
namespace {

std::string subjectOf(const Close& close) {
  return fmt::format("day {}", close.date.text());
}

bool hasStep(const Close& close) {
  const auto has = [&](TargetState state) {
    return std::ranges::count(close.targets, state, &Target::state) > 0;
  };
  return close.isDraining() || (close.isUnderWay() && has(TargetState::pending) &&
                                (close.mode == CloseMode::async || !has(TargetState::running)));
}

}  // namespace

struct Closing::Waiter {
  void wake() {
    if (!woken.exchange(true)) {
      std::exchange(done, {})();
    }
  }

  Date date;
  Task done;
  std::atomic<bool> woken = false;
  // It holds the waiter, until its time is up.
  EventLoop::Timer timer;
};

Closing::Closing(Store& store, Catalog& catalog, Books& books, const Monitors& monitors,
                 TargetCalls& calls)
    : store_(store), catalog_(catalog), books_(books), monitors_(monitors), calls_(calls) {
  store.writer.join(*this);
  catalog.onApply([this](Commit& commit, const Definitions& /*previous*/, auto& /*changes*/) {
    checkChange(commit);
  });
}

Close Closing::load(Commit& commit, Date date) const {
  return readClose(commit.db(), *catalog_.current(), date);
}

void Closing::checkChange(Commit& commit) {
  const Close close = load(commit, nextDayToEnd(commit.db()));
  for (const Target& target : close.targets) {
    const bool needed =
        target.state == TargetState::running || (close.isUnderWay() && !target.isDone());
    if (needed && programOfTarget(*catalog_.current(), target.name) == nullptr) {
      fail(ErrorCode::refused, "site.toml: day.target: {} cannot be removed while {} is ending",
           target.name, close.date.text());
    }
  }
}

void Closing::apply(Commit& commit, Close& close, const CloseEvent& event) {
  const DayState before = close.state;
  for (std::string& name : advance(close, event, commit.now())) {
    commit.whenDurable([this, close, target = std::move(name)] { send(close, target); });
  }
  if (close.state != before) {
    noteState(commit, close);
  }
  writeClose(commit.db(), close);
  has_step_ = hasStep(close);
}

void Closing::noteState(Commit& commit, Close& close) {
  books_.calendar.setState(commit, close.date, close.state);
  if (close.state == DayState::complete) {
    books_.totals.flush(commit);
    close.seal = computeSeal(commit.db(), close.date);
    journal(commit, "completed", subjectOf(close), "seal " + *close.seal);
  } else if (close.state == DayState::complete_failed) {
    journal(commit, "could not complete", subjectOf(close), close.failure);
  }
  if (!close.isUnderWay()) {
    for (const OnEnded& listener : listeners_) {
      listener(commit, close);
    }
  }
  setDeadline(commit, close);
  commit.whenDurable([this, date = close.date] {
    for (const std::weak_ptr<Waiter>& each : std::exchange(waiters_, {})) {
      if (const auto waiter = each.lock(); waiter && waiter->date == date) {
        waiter->wake();
      } else if (waiter) {
        waiters_.push_back(each);
      }
    }
  });
}

void Closing::setDeadline(Commit& commit, const Close& close) {
  const std::optional<Duration> allowed = catalog_.current()->part<DayDefinition>().reply_deadline;
  if (!allowed || close.state != DayState::complete_waiting) {
    commit.whenDurable([this] { deadline_.reset(); });
    return;
  }
  const auto give_up = [this, date = close.date, run = close.run, allowed](Commit& later) {
    if (Close now = load(later, date); now.run == run && now.state == DayState::complete_waiting) {
      apply(later, now,
            close_event::GiveUp{"Not all targets answered within " + describeDuration(*allowed)});
    }
  };
  const Duration left = std::min(*allowed, *close.drained_at + *allowed - commit.now());
  commit.whenDurable([this, give_up, left] {
    deadline_ =
        store_.loop.after(left, [this, give_up] { store_.writer.persist({.run = give_up}); });
  });
}

void Closing::recover(Commit& commit) {
  if (catalog_.current()->version == 0) {
    return;
  }
  Close close = load(commit, nextDayToEnd(commit.db()));
  if (std::ranges::count(close.targets, TargetState::running, &Target::state) > 0) {
    apply(commit, close, close_event::EngineRestarted());
  }
  setDeadline(commit, close);
}

void Closing::begin(Commit& commit, Close close, bool force, std::string_view reason) {
  std::vector<Target> targets = definedTargets(*catalog_.current());
  for (Target& target : targets) {
    target.message_id = calls_.messageId(close.date, DayAction::execute, target.name);
  }
  const std::string_view verb = close.run > 0 ? "resumed the end of" : "began the end of";
  journal(commit, force ? "forced the end of" : verb, subjectOf(close), reason);
  if (books_.calendar.current() <= close.date) {
    books_.calendar.moveTo(commit, close.date.plusDays(1));
  }
  held_over_to_ = {};
  apply(commit, close,
        close_event::Begin{catalog_.current()->part<DayDefinition>().mode, force,
                           std::string(commit.actor()), std::move(targets)});
}

void Closing::step(Commit& commit) {
  step_queued_ = false;
  Close close = load(commit, nextDayToEnd(commit.db()));
  has_step_ = hasStep(close);
  if (close.isDraining()) {
    drain(commit, close);
  }
  if (has_step_ && !close.isDraining() && monitors_.enabled() && !store_.closing) {
    apply(commit, close, close_event::Proceed());
  }
}

void Closing::drain(Commit& commit, Close& close) {
  if (close.forced) {
    if (const auto more = holdOverSome(commit, books_, close.date, held_over_to_)) {
      held_over_to_ = *more;
      return;
    }
    books_.totals.flush(commit);
  }
  const auto failures = drainFailures(commit.db(), *catalog_.current(), close.date);
  if (!failures.empty()) {
    apply(commit, close, close_event::GiveUp{failures.front().message});
  } else if (tallyOf(commit.db(), close.date).tallies[Column::waiting].count == 0) {
    apply(commit, close, close_event::Drained());
  } else {
    resting_ = true;
  }
}

void Closing::send(const Close& close, const std::string& name) {
  const Target& target = *findNamed(close.targets, name);
  std::unique_lock lock(mutex_);
  const auto call = running_.emplace(name, [] {});
  const auto answered = [this, call, date = close.date,
                         run = close.run](const TargetAnswer& answer) {
    store_.writer.persist({.run = [this, name = call->first, date, run, answer](
                                      Commit& commit) { record(commit, date, name, run, answer); },
                           .done =
                               [this, call](const std::optional<Error>& /*error*/) {
                                 const std::lock_guard ending(mutex_);
                                 running_.erase(call);
                                 recorded_.notify_all();
                               },
                           .mode = Command::Mode::alone});
  };
  if (target.transactional) {
    answered({.kind = TargetAnswer::Kind::answered, .result = target.result.value_or("")});
  } else {
    call->second = calls_.call(close, target, DayAction::execute, answered);
  }
}

void Closing::record(Commit& commit, Date date, const std::string& name, std::int64_t run,
                     TargetAnswer answer) {
  Close close = load(commit, date);
  Target& target = targetNamed(close, name);
  if (answer.kind == TargetAnswer::Kind::taken) {
    apply(commit, close, close_event::Taken{name, run});
    return;
  }
  if (answer.kind == TargetAnswer::Kind::lost) {
    journal(commit, "had no answer for", subjectOf(close), name + ": " + answer.message);
    apply(commit, close, close_event::Lost{name, run, answer.message});
    return;
  }
  const bool counts = answerCounts(target, run, answer.code);
  if (counts && answer.code == 0) {
    if (auto failure = calls_.runScript(commit, date, name, DayAction::execute, answer.result)) {
      const bool is_sql = programOfTarget(*catalog_.current(), name)->kind == ProgramKind::sql;
      target.result = is_sql ? std::nullopt : std::optional(answer.result);
      answer = {answer.kind, 1, std::move(*failure)};
    }
  }
  journal(commit, counts ? "had an answer for" : "recorded a further answer for", subjectOf(close),
          fmt::format("{} gave {} in run {}{}", name, answer.code, run,
                      answer.code == 0 || answer.message.empty() ? "" : ": " + answer.message));
  apply(commit, close, close_event::Answered{name, run, answer.code, answer.message});
}

protocol::ReplyReceipt Closing::reply(Commit& commit, const protocol::ReplyToDay& request,
                                      const std::optional<std::string>& result) {
  if (!request.code) {
    fail(ErrorCode::invalid, "code: is required");
  }
  const auto date =
      commit.db().value<Date>("SELECT date FROM daybook_targets WHERE message_id = ?", request.id);
  if (!date) {
    fail(ErrorCode::not_found, "no execute message has the id {}", cited(request.id));
  }
  const Close close = load(commit, *date);
  const Target& target = *std::ranges::find(close.targets, request.id, &Target::message_id);
  record(commit, *date, target.name, request.run,
         {TargetAnswer::Kind::answered, *request.code,
          printable(startOf(request.message.value_or(""), limits::message_bytes)),
          result.value_or(protocol::toJson(request))});
  return {answerCounts(target, request.run, *request.code), *date, *dayState(commit.db(), *date)};
}

Date Closing::decide(Commit& commit, const protocol::DecideTarget& request) {
  using protocol::TargetDecision;
  if (!request.decision) {
    fail(ErrorCode::invalid, "decision: must be one of {}", allNames<TargetDecision>());
  }
  const std::string reason = requiredReason(request.reason, "the decision");
  Close close = load(commit, nextDayToEnd(commit.db()));
  journal(commit, "decided on a target of", subjectOf(close),
          fmt::format("{} {}: {}", nameOf(*request.decision), request.name, reason));
  const bool in_doubt = !targetNamed(close, request.name).code;
  if (request.decision == TargetDecision::done && in_doubt &&
      !targetNamed(close, request.name).transactional) {
    if (const auto failure =
            calls_.runScript(commit, close.date, request.name, DayAction::execute, "")) {
      fail(ErrorCode::refused, "the script after {} failed: {}", request.name, *failure);
    }
  }
  apply(commit, close, close_event::Decide{request.name, *request.decision, reason});
  return close.date;
}

Date Closing::stopWaiting(Commit& commit, std::string_view reason) {
  Close close = load(commit, nextDayToEnd(commit.db()));
  if (!close.isUnderWay() &&
      std::ranges::count(close.targets, TargetState::running, &Target::state) == 0) {
    fail(ErrorCode::refused, "{} is {}, so there is nothing to wait for", close.date.text(),
         nameOf(close.state));
  }
  journal(commit, "stopped waiting for", subjectOf(close), reason);
  apply(commit, close, close_event::GiveUp{fmt::format("{} stopped waiting", commit.actor())});
  commit.whenDurable([this] {
    const std::lock_guard lock(mutex_);
    for (const auto& [name, stop] : running_) {
      stop();
    }
  });
  return close.date;
}

void Closing::whenLeaves(Commit& commit, Date date, DayState state, Duration timeout,
                         const Task& done) {
  if (load(commit, date).state != state) {
    commit.afterwards(done);
    return;
  }
  commit.whenDurable([this, date, state, timeout, done] {
    const auto waiter = std::make_shared<Waiter>(date, done);
    std::erase_if(waiters_, [](const std::weak_ptr<Waiter>& each) { return each.expired(); });
    waiters_.push_back(waiter);
    waiter->timer = store_.loop.after(timeout, [waiter] { waiter->wake(); });
    // A later command of the same commit may have changed it.
    if (dayState(store_.writer.db(), date) != state) {
      waiter->wake();
    }
  });
}

void Closing::finish() {
  std::unique_lock lock(mutex_);
  // While the store cannot be written, no answer can be recorded.
  while (!recorded_.wait_for(lock, std::chrono::seconds(2), [this] { return running_.empty(); })) {
    if (const auto view = store_.writer.viewLock(); store_.writer.fault()) {
      return;
    }
  }
}

void Closing::reload(Database& db) {
  held_over_to_ = {};
  resting_ = false;
  has_step_ = catalog_.current()->version > 0 &&
              hasStep(readClose(db, *catalog_.current(), nextDayToEnd(db)));
}

// Any commit may be the one that posts the day's last transaction, so each is followed by a step.
void Closing::flush(Commit& commit) {
  if (std::exchange(resting_, false) || !has_step_ || step_queued_ || !monitors_.enabled() ||
      store_.closing) {
    return;
  }
  commit.whenDurable([this] {
    step_queued_ = true;
    store_.writer.persist(
        {.run = [this](Commit& own) { step(own); }, .mode = Command::Mode::alone});
  });
}

}  // namespace daybook
