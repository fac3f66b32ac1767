#pragma once

#include <functional>

#include "engine/protocol/status.h"
#include "models/cell.h"
#include "models/place.h"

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

// The concerns that the status alone reveals.
class Concerns {
  Q_DECLARE_TR_FUNCTIONS(Concerns)

 public:
  using RemedyFor = std::function<Remedy(const std::string& monitor)>;

  // The worst first.
  static std::vector<Concern> of(const protocol::Status& status, const Format& format,
                                 const RemedyFor& initiate);
  // Whether work waits in this queue that will not move without a person.
  static bool heldUp(const protocol::QueueStatus& queue);

 private:
  static QString blockage(const protocol::Blocker& blocker, const Format& format, Instant now);
  static QString backlog(const protocol::QueueStatus& queue, const Format& format, Instant now);
};

}  // namespace daybook::console
