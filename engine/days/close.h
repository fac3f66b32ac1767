#pragma once

#include <variant>

#include "engine/protocol/days.h"

// The end of a day as a state machine. It touches nothing but the values that it is given.
//
//   open ─► complete_in_progress ─► (complete_waiting) ─► complete
//                 ▲        └──────────────┴─► complete_failed ─┐
//                 └────────────────────────────────────────────┘
namespace daybook {

using protocol::CloseMode;
using protocol::TargetState;

struct Target {
  bool isDone() const { return state == TargetState::succeeded || state == TargetState::waived; }

  std::string name;
  // The same on every run.
  std::string message_id;
  TargetState state = TargetState::pending;
  // In which it was last sent to.
  std::int64_t run = 0;
  std::vector<std::int64_t> answered_runs;
  std::optional<std::int64_t> code;
  std::string message;
  // Its call succeeded with this, and only its `then` script is left.
  std::optional<std::string> result;
  std::optional<Instant> sent_at;
  std::optional<Instant> answered_at;

  // These two come from the definitions, and are not stored.
  bool idempotent = false;
  // Its work is SQL, which commits with its answer, so it is never left in doubt.
  bool transactional = false;
};

struct Close {
  bool isUnderWay() const {
    return state == DayState::complete_in_progress || state == DayState::complete_waiting;
  }
  bool isDraining() const { return state == DayState::complete_in_progress && !drained_at; }

  Date date;
  DayState state = DayState::open;
  std::int64_t run = 0;
  CloseMode mode = CloseMode::sync;
  bool forced = false;
  std::string actor;
  std::optional<Instant> started_at;
  std::optional<Instant> drained_at;
  std::optional<Instant> finished_at;
  std::string failure;
  std::optional<std::string> seal;
  std::vector<Target> targets;
};

namespace close_event {

// The check has passed, or is forced. `targets` are as defined now.
struct Begin {
  CloseMode mode;
  bool force;
  std::string actor;
  std::vector<Target> targets;
};
struct Drained {};
// Send whatever is next.
struct Proceed {};
// HTTP 202: the answer will come later.
struct Taken {
  std::string target;
  std::int64_t run;
};
struct Answered {
  std::string target;
  std::int64_t run;
  std::int64_t code;
  std::string message;
};
// The call crashed or timed out.
struct Lost {
  std::string target;
  std::int64_t run;
  std::string message;
};
// The drain cannot end, the deadline has come, or a supervisor stops waiting.
struct GiveUp {
  std::string why;
};
struct Decide {
  std::string target;
  protocol::TargetDecision decision;
  std::string reason;
};
struct EngineRestarted {};

}  // namespace close_event

using CloseEvent =
    std::variant<close_event::Begin, close_event::Drained, close_event::Proceed, close_event::Taken,
                 close_event::Answered, close_event::Lost, close_event::GiveUp, close_event::Decide,
                 close_event::EngineRestarted>;

// Gives the names of the targets to send the execute message to. Throws, and changes nothing, if
// a person's event does not suit the state.
std::vector<std::string> advance(Close& close, const CloseEvent& event, Instant now);

// Throws unless a failed day may be ended again.
void checkMayResume(const Close& close);
// Whether an answer would count, or only be recorded.
bool answerCounts(const Target& target, std::int64_t run, std::int64_t code);
// Throws if there is none.
Target& targetNamed(Close& close, std::string_view name);

}  // namespace daybook
