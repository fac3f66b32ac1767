#pragma once

#include "engine/books/books.h"
#include "engine/scripts/change_sink.h"
#include "engine/scripts/script.h"

namespace daybook {

// Where the master files are changed. It captures the changes of each piece of work, and takes
// them back if that fails, without harm to whatever shares the commit. For the writer.
class Sandbox final : public Participant {
 public:
  struct Terms {
    enum class Mode {
      final,
      // Ahead of its turn: if it takes long or cannot be taken back alone, the commit is redone,
      // and the caller must then leave it for later.
      early,
      // Its changes are always taken back.
      trial,
    };
    // Tells this work from all other work in the commit.
    ItemId subject{};
    Duration timeout{};
    Mode mode = Mode::final;
  };

  Sandbox(Store& store, Catalog& catalog, Books& books);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() override;

  // While the engine is being wired.
  void addSink(ChangeSink& sink) { sinks_.push_back(&sink); }

  const std::vector<Master>& masters() const { return masters_; }

  // The program's script, compiled once for `user`, which is the address of the definition that
  // uses it. vocabulary() gives its parameters. It lasts until the definitions change.
  template <class MakeVocabulary>
  Script& script(const void* user, const ProgramDefinition& program,
                 const MakeVocabulary& vocabulary) {
    const auto found = scripts_.find(user);
    return found != scripts_.end() ? found->second : compile(user, program, vocabulary());
  }
  Guard& guard() { return guard_; }

  // Runs `work`, which runs scripts and changes nothing else. If it throws an Error, this gives the
  // message, and nothing of the work remains.
  std::optional<std::string> attempt(Commit& commit, const Terms& terms,
                                     const std::function<void()>& work);
  // Whether the last attempt cost the commit a redo. Another such would cost it all again.
  bool lastAttemptWasCostly() const { return costly_; }

  // Those of the last attempt.
  const Changes& changes() const { return changes_; }
  // Puts the last attempt in the log, with its audit trail, and tells the sinks.
  LogPosition record(Commit& commit, LogEntryKind kind, const Booking& entry);

  void reload(Database& db) override;
  void publish() override { careful_ = std::exchange(needed_care_, false); }

 private:
  struct Hook;

  void adopt(Database& db);
  void keep(Signal signal);
  Script& compile(const void* user, const ProgramDefinition& program, Vocabulary vocabulary);
  std::optional<std::string> run(Database& db, Duration timeout, const std::function<void()>& work);

  Catalog& catalog_;
  Books& books_;
  Guard guard_;
  std::shared_ptr<const Definitions> definitions_;
  std::vector<Master> masters_;
  std::unordered_map<const void*, Script> scripts_;

  std::vector<ChangeSink*> sinks_;
  Changes changes_;
  std::vector<Signal> signals_;
  std::size_t signal_bytes_ = 0;
  std::vector<Value> images_;
  bool capturing_ = false;
  // Why the capture is not whole.
  const char* capture_fault_ = nullptr;
  std::string audit_;

  // A savepoint for each attempt costs a quarter of the speed, so they are used only once an
  // attempt has needed one.
  bool careful_ = false;
  bool needed_care_ = false;
  // Why work failed that took the whole SQLite transaction with it, for the redo.
  std::map<ItemId, std::string> verdicts_;
  bool costly_ = false;
};

// How long a program's script may run. That of an outside program holds up the writer too, so it
// does not get the program's whole time.
Duration scriptTimeout(const ProgramDefinition& program);

}  // namespace daybook
