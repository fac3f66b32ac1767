#include "engine/site/startup.h"

#include "engine/store/awaiting.h"

namespace daybook {

std::optional<Error> Startup::recover() {
  std::optional<Error> fault =
      tryCommit(store_.writer, [this](Commit& commit) { settleOnce(commit); });
  if (fault) {
    // One that writes nothing, so that the participants publish.
    awaitAlone(store_.writer, [](Commit& /*commit*/) {});
  }
  return fault;
}

void Startup::beginWork(const Step& begin) {
  const Step whole = [this, begin](Commit& commit) {
    if (!store_.closing) {
      settleOnce(commit);
      begin(commit);
    }
  };
  if (tryCommit(store_.writer, whole)) {
    store_.writer.persist({.run = whole, .mode = Command::Mode::alone});
  }
}

void Startup::settleOnce(Commit& commit) {
  if (!settled_) {
    settle_(commit);
    commit.whenDurable([this] { settled_ = true; });
  }
}

}  // namespace daybook
