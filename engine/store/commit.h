#pragma once

#include "engine/loop/event_loop.h"
#include "engine/store/database.h"

namespace daybook {

// The journal's name for what the engine does by itself.
inline constexpr std::string_view engine_actor = "Daybook";

// One SQLite transaction, shared by all the commands that were waiting. It may be rolled back and
// its commands run again, so a command changes nothing but the database and its participants'
// staged state, and leaves all else to the two kinds of effect.
class Commit {
 public:
  Database& db() const { return db_; }
  Instant now() const { return now_; }
  // Who gave the command that is running.
  std::string_view actor() const { return actor_; }
  // Whether a command threw Redo, and this is the run after it.
  bool redone() const { return redone_; }

  // Runs once this is on disk, before any other commit, so it may touch what only the writer may.
  void whenDurable(Task effect) { when_durable_.push_back(std::move(effect)); }
  // Runs once this is on disk, and the writer is free for the next.
  void afterwards(Task effect) { afterwards_.push_back(std::move(effect)); }

 private:
  friend class Writer;
  Commit(Database& db, Instant now, bool redone) : db_(db), now_(now), redone_(redone) {}

  Database& db_;
  Instant now_;
  bool redone_;
  std::string_view actor_ = engine_actor;
  std::vector<Task> when_durable_;
  std::vector<Task> afterwards_;
};

// Thrown to have the commit rolled back and run again. The thrower must act otherwise next time.
struct Redo {};

// Whatever keeps state of the database in memory. The writer calls it, one call at a time.
class Participant {
 public:
  virtual ~Participant() = default;

  // At the start, and after a rollback: forget what was staged.
  virtual void reload(Database& db) = 0;
  // Just before the commit: write what was staged. Upper layers go first.
  virtual void flush(Commit& /*commit*/) {}
  // Just after it, under Writer::viewLock: copy what other threads may see.
  virtual void publish() {}
};

}  // namespace daybook
