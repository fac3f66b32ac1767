#pragma once

#include "engine/keys/key_filter.h"
#include "engine/keys/key_runs.h"
#include "engine/store/commit.h"

namespace daybook {

// The record of every transaction ever accepted, by origin, type and key.
//
// In one B-tree, each random key would cost a page to read and write. So the latest keys are held
// in memory and stored as they came; each thousand or so are then sorted into a run.
//
// The writer has one, as a participant. A reader makes its own for a snapshot. If it reloads that
// for a later snapshot, it may miss the keys that came between.
class Keys final : public Participant {
 public:
  Keys();
  explicit Keys(Database& snapshot);
  ~Keys() override;

  std::optional<KeyEntry> find(const KeyName& name);
  // Of any type and origin, in the order of their keys.
  std::vector<KeyEntry> findByStart(std::string_view start, std::size_t most);
  // From the records themselves, so it reads them all.
  std::int64_t recount() const;

  // These two for the writer. The name must be new.
  void add(const KeyName& name, const KeyEntry& entry);
  // For a transaction that was added as an item.
  void setPosition(ItemId id, LogPosition position);

  void reload(Database& db) override;
  void flush(Commit& commit) override;

 private:
  struct Recent;

  void readRuns();
  std::optional<KeyRecord> findInRuns();
  KeyEntry entryOf(KeyRecord record) const;

  Database* db_ = nullptr;
  std::unique_ptr<Recent> recent_;
  // Of this commit.
  std::string unstored_;
  std::vector<RunReader> runs_;
  std::string last_name_in_runs_;
  std::optional<KeyFilter> filter_;
  std::string name_;
};

}  // namespace daybook
