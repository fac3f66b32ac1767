#include "engine/days/close.h"

#include <algorithm>

#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

bool isUnanswered(const Target& target) {
  return target.state == TargetState::awaiting || target.state == TargetState::outcome_unknown;
}

class Step {
 public:
  Step(Close& close, Instant now) : close_(close), now_(now) {}

  void operator()(const close_event::Begin& event) {
    if (close_.state != DayState::open && close_.state != DayState::complete_failed) {
      return;
    }
    checkMayResume(close_);
    std::vector<Target> targets = event.targets;
    for (Target& was : close_.targets) {
      was.state = was.isDone() ? was.state : TargetState::pending;
      const auto is = std::ranges::find(targets, was.name, &Target::name);
      if (is != targets.end()) {
        *is = was;
      } else if (was.isDone()) {
        targets.push_back(was);
      }
    }
    close_ = {.date = close_.date,
              .state = DayState::complete_in_progress,
              .run = close_.run + 1,
              .mode = event.mode,
              // What force did stays done, so the targets of a later run must hear of it too.
              .forced = event.force || close_.forced,
              .actor = event.actor,
              .started_at = now_,
              .targets = std::move(targets)};
  }

  void operator()(const close_event::Drained& /*event*/) {
    if (close_.isDraining()) {
      close_.drained_at = now_;
    }
  }

  void operator()(const close_event::Proceed& /*event*/) {
    if (!close_.isUnderWay() || close_.isDraining()) {
      return;
    }
    for (Target& target : close_.targets) {
      if (target.state == TargetState::pending) {
        send(target);
      }
      if (close_.mode == CloseMode::sync && !target.isDone()) {
        return;
      }
    }
    close_.state = close_.mode == CloseMode::async ? DayState::complete_waiting : close_.state;
  }

  void operator()(const close_event::Taken& event) {
    Target& target = targetNamed(close_, event.target);
    if (close_.mode == CloseMode::sync) {
      (*this)(close_event::Lost{event.target, event.run,
                                "It answered 202, but in sync mode the answer is due at once"});
    } else if (target.state == TargetState::running && target.run == event.run) {
      target.state = TargetState::awaiting;
    }
  }

  void operator()(const close_event::Answered& event) {
    Target& target = targetNamed(close_, event.target);
    if (event.run < 1 || event.run > target.run) {
      fail(ErrorCode::invalid, "run: {} was last sent to in run {}, not {}", target.name,
           target.run, event.run);
    }
    const bool counts = answerCounts(target, event.run, event.code);
    if (std::ranges::count(target.answered_runs, event.run) == 0) {
      target.answered_runs.push_back(event.run);
    }
    if (!counts) {
      return;
    }
    settle(target, event.code == 0 ? TargetState::succeeded : TargetState::failed,
           event.code == 0 ? "" : event.message);
    target.code = event.code;
    // A target that waits for its turn in a later run answers for the earlier one alone.
    if (event.code != 0 && event.run != close_.run && close_.isUnderWay()) {
      target.state = TargetState::pending;
    } else if (event.code != 0) {
      failDay(fmt::format("{} answered {}{}{}", target.name, event.code,
                          event.message.empty() ? "" : ": ", event.message));
    }
  }

  void operator()(const close_event::Lost& event) {
    Target& target = targetNamed(close_, event.target);
    if (target.state == TargetState::running && target.run == event.run) {
      settle(target, TargetState::outcome_unknown, event.message);
      failDay(fmt::format("{} gave no answer: {}", target.name, event.message));
    }
  }

  void operator()(const close_event::GiveUp& event) {
    for (Target& target : close_.targets) {
      if (target.state == TargetState::awaiting) {
        settle(target, TargetState::outcome_unknown, "It never answered");
      }
    }
    failDay(event.why);
  }

  void operator()(const close_event::Decide& event) {
    using protocol::TargetDecision;
    Target& target = targetNamed(close_, event.target);
    const bool is_done = event.decision == TargetDecision::done;
    if (!isUnanswered(target) && (is_done || target.state != TargetState::failed)) {
      fail(ErrorCode::refused, "{} is {}, and {} is only for a target that {}", target.name,
           nameOf(target.state), nameOf(event.decision),
           is_done ? "never answered" : "failed or never answered");
    }
    if (event.decision == TargetDecision::retry) {
      target.state = TargetState::pending;
      return;
    }
    settle(target, is_done ? TargetState::succeeded : TargetState::waived,
           (is_done ? "Marked as done: " : "Waived: ") + event.reason);
  }

  void operator()(const close_event::EngineRestarted& /*event*/) {
    for (Target& target : close_.targets) {
      if (target.state != TargetState::running) {
        continue;
      }
      if (target.transactional) {
        target.state = TargetState::pending;
        continue;
      }
      settle(target, TargetState::outcome_unknown, "The engine stopped while it was running");
      if (close_.state == DayState::complete_in_progress) {
        failDay(fmt::format("{} gave no answer: {}", target.name, target.message));
      }
    }
  }

  std::vector<std::string> finish() {
    if (close_.isUnderWay() && close_.drained_at &&
        std::ranges::all_of(close_.targets, &Target::isDone)) {
      close_.state = DayState::complete;
      close_.finished_at = now_;
    }
    return std::move(sends_);
  }

 private:
  void send(Target& target) {
    target.state = TargetState::running;
    target.run = close_.run;
    target.code.reset();
    target.message.clear();
    target.sent_at = now_;
    target.answered_at.reset();
    sends_.push_back(target.name);
  }

  void settle(Target& target, TargetState state, std::string message) const {
    target.state = state;
    target.message = std::move(message);
    target.answered_at = target.answered_at.value_or(now_);
  }

  void failDay(std::string why) {
    if (close_.isUnderWay()) {
      close_.state = DayState::complete_failed;
      close_.failure = std::move(why);
      close_.finished_at = now_;
    }
  }

  Close& close_;
  Instant now_;
  std::vector<std::string> sends_;
};

}  // namespace

std::vector<std::string> advance(Close& close, const CloseEvent& event, Instant now) {
  Step step(close, now);
  std::visit(step, event);
  return step.finish();
}

void checkMayResume(const Close& close) {
  Problems problems;
  for (const Target& target : close.targets) {
    if (target.state == TargetState::running) {
      problems.add({ErrorCode::refused,
                    target.name + " is still running; wait for it, or stop waiting to end it"});
    } else if (isUnanswered(target) && !target.idempotent) {
      problems.add({ErrorCode::refused,
                    target.name + " never answered, so it may have done its work; first say retry "
                                  "or done of that target"});
    }
  }
  problems.throwIfAny();
}

bool answerCounts(const Target& target, std::int64_t run, std::int64_t code) {
  return run <= target.run && !target.isDone() &&
         std::ranges::count(target.answered_runs, run) == 0 && (code == 0 || run == target.run);
}

Target& targetNamed(Close& close, std::string_view name) {
  const auto found = std::ranges::find(close.targets, name, &Target::name);
  if (found == close.targets.end()) {
    fail(ErrorCode::not_found, "the close of {} has no target {}", close.date.text(), cited(name));
  }
  return *found;
}

}  // namespace daybook
