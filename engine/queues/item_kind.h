#pragma once

#include "engine/definitions/program.h"
#include "engine/programs/outside_program.h"
#include "engine/queues/item.h"

namespace daybook {

// What a feature tells the queues about its items, so that order, retries, stuck work and monitors
// exist once. Only the writer calls it.
class ItemKind {
 public:
  virtual ~ItemKind() = default;

  // "transaction", "job"
  virtual std::string_view name() const = 0;
  // Null if it has none: then run() is all there is to it.
  virtual const ProgramDefinition* programOf(const Item& item) const = 0;
  // Whether a call whose outcome is unknown is made again even if the program is not idempotent.
  virtual bool redelivers() const { return false; }
  // The parameters and the input for an outside program.
  virtual Call callFor(const Item& item) const = 0;

  // Runs its SQL program, or its `then` script, within Sandbox::attempt.
  virtual void run(Commit& commit, const Item& item) = 0;
  // Whether run() makes its own attempts instead, and so leaves nothing when it throws.
  virtual bool guardsItself() const { return false; }
  // Of the run that has just failed.
  virtual StuckClass classOfFailure() const { return StuckClass::refused; }
  // Right after a run has succeeded. The item then leaves its queue.
  virtual void finish(Commit& commit, const Item& item) = 0;
  // A person gave it up. By now it counts as waiting, even if it was stuck.
  virtual void discard(Commit& commit, const Item& item) = 0;
  virtual void setStuck(Commit& /*commit*/, const Item& /*item*/, bool /*stuck*/) {}
};

}  // namespace daybook
