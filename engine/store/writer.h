#pragma once

#include <deque>
#include <mutex>

#include "engine/store/commit.h"

namespace daybook {

class Checkpoints;

struct Command {
  enum class Mode {
    shared,
    alone,    // in a commit of its own: for what is long, or likely to be redone
    dry_run,  // alone, and rolled back, with no effects
  };

  // May run more than once. If it throws, nothing of it remains.
  std::function<void(Commit&)> run;
  // Called once, after the commit is on disk or with the reason why there is none.
  std::function<void(const std::optional<Error>&)> done;
  std::string actor{engine_actor};
  Mode mode = Mode::shared;
};

// Owns the only connection that writes. It is a role, not a thread: the loop commits for all
// who wait, between reading requests, which spares a small commit two hand-overs.
class Writer {
 public:
  Writer(const std::filesystem::path& file, EventLoop& loop, const Clock& clock);
  ~Writer();

  // Before the first command, from the lowest layer up.
  void join(Participant& participant) { participants_.push_back(&participant); }
  // Only for a participant, while it is being made or called.
  Database& db() { return db_; }
  // Only for a command.
  Checkpoints& checkpoints() { return *checkpoints_; }

  // From any thread. Commands run in the order given.
  void submit(Command command);
  // For the engine's own records, which must not be lost: tries again for as long as the store has
  // a fault.
  void persist(Command command);
  // Blocks, so never from the loop. Throws what the command threw.
  void await(std::function<void(Commit&)> run);
  // Once the loop has stopped: drops the commands that never ran, while what they hold still lives.
  void discardCommands();

  // Held while participants publish, so that a reader sees all of one commit.
  [[nodiscard]] std::unique_lock<std::mutex> viewLock() const { return std::unique_lock(view_); }
  // These two under viewLock. The revision rises with each commit that changes something.
  std::int64_t revision() const { return revision_; }
  const std::optional<std::string>& fault() const { return fault_; }

 private:
  struct Turn;

  void gather(std::size_t seen, int rounds);
  void takeTurn();
  void carryOut(Turn& turn);
  void transact(Turn& turn);
  void rollBack();

  Database db_;
  std::unique_ptr<Checkpoints> checkpoints_;
  EventLoop& loop_;
  const Clock& clock_;
  std::vector<Participant*> participants_;
  bool stale_ = true;

  std::mutex mutex_;
  std::deque<Command> waiting_;
  bool busy_ = false;
  std::vector<Command> paused_;
  EventLoop::Timer pause_;

  mutable std::mutex view_;
  std::int64_t revision_ = 0;
  std::optional<std::string> fault_;
};

}  // namespace daybook
