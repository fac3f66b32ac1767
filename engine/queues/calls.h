#pragma once

#include <span>

#include "engine/programs/outside_programs.h"
#include "engine/queues/queues.h"

namespace daybook {

// Takes items to their outside programs, and records what comes back. The intent to call is on
// disk before a call starts. For the writer.
class Calls final : public Participant {
 public:
  Calls(Store& store, Catalog& catalog, Books& books, Monitors& monitors, Queues& queues,
        OutsidePrograms& programs);

  // Called in the commit that frees a worker, so that the next call needs no commit of its own.
  void onWorkerFree(std::function<void(Commit&, Monitor&)> fill) { fill_ = std::move(fill); }

  // How many items one worker may take for this program at once.
  std::size_t runLength(const ProgramDefinition& program, const ItemKind& kind) const;
  // If so, the monitor takes nothing more until reviewObstacles.
  bool meetsObstacle(Monitor& monitor, const ProgramDefinition& program) const;
  // When one may have come or gone.
  void reviewObstacles();
  // Gives the items, which share the program, to one of the monitor's workers.
  void begin(Commit& commit, Monitor& monitor, const ProgramDefinition& program,
             std::vector<Item>& items);
  // Records a reply that came through a broker, even one to a call that was given up. False, and
  // nothing changes, unless an item's call under that idempotency key is still unanswered.
  bool answer(Commit& commit, std::string_view key, const CallResult& result);
  // Ends the queue's running programs.
  void stopNow(Commit& commit, std::string queue);
  // At the start: settles the items that were running when the last engine died.
  void recover(Commit& commit);

  void reload(Database& db) override;
  void publish() override;

 private:
  struct Run;

  void start(Commit& commit, Monitor& monitor, const ProgramDefinition& program,
             std::span<const Item> items, Awaiting awaiting);
  void launch(const std::shared_ptr<Run>& run, std::vector<Call> calls);
  void record(Commit& commit, const std::shared_ptr<Run>& run,
              const std::vector<CallResult>& results);
  void settle(Commit& commit, const Run& run, Item& item, const CallResult& result);
  void putBack(Commit& commit, Item& item);
  void failMonitor(Commit& commit, Monitor& monitor, const Run& run, std::string_view why);

  Store& store_;
  Catalog& catalog_;
  Books& books_;
  Monitors& monitors_;
  Queues& queues_;
  OutsidePrograms& programs_;
  std::function<void(Commit&, Monitor&)> fill_;
  std::shared_ptr<const Definitions> defined_;
  std::vector<std::shared_ptr<Run>> runs_;
  std::map<std::string, std::size_t, std::less<>> run_lengths_;
  std::map<std::string, EventLoop::Timer> restarts_;
};

// The wait before the next try, after that many that failed: it doubles, up to an hour.
Duration backOff(Duration first, std::int64_t failures);

}  // namespace daybook
