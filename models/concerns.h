#pragma once

#include <functional>

#include "engine/protocol/status.h"
#include "models/place.h"
#include "models/tables/cell.h"

namespace daybook::console {

// What one click can do about a concern.
struct Remedy {
  QString text;
  protocol::Right right = protocol::Right::operate;
  std::function<void()> run;
};

// Something that a person should see to. `subject` and `predicate` read as one sentence.
struct Concern {
  Tone tone = Tone::warning;
  QString subject;
  QString predicate;
  // Where its cause shows.
  std::optional<Place> place;
  std::optional<Remedy> remedy;
};

// Whether work waits in this queue that will not move without a person.
bool heldUp(const protocol::QueueStatus& queue);

// Whether its monitor runs, or has yet to finish stopping.
bool isAtWork(const protocol::QueueStatus& queue);

}  // namespace daybook::console
