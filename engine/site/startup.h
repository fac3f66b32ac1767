#pragma once

#include "engine/store/store.h"

namespace daybook {

// An engine's first commits. On a full disk it starts without them, so that it can still show how
// things stand and be backed up. Both calls block.
class Startup {
 public:
  using Step = std::function<void(Commit&)>;

  // `settle` deals with what the last engine left unfinished. It commits once.
  Startup(Store& store, Step settle) : store_(store), settle_(std::move(settle)) {}

  // Gives the fault of the store, if that kept it from settling.
  std::optional<Error> recover();
  // Commits `begin` now, or else as soon as the store can be written, and only after settling.
  void beginWork(const Step& begin);

 private:
  void settleOnce(Commit& commit);

  Store& store_;
  Step settle_;
  bool settled_ = false;
};

}  // namespace daybook
