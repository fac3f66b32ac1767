#pragma once

#include <span>

#include "engine/keys/key_record.h"

namespace daybook {

// Records in the order of their names, stored in blocks of a page. Each record is in one run.
struct KeyRun {
  // A merge makes a run with a higher number than those that it empties.
  std::int64_t number = 0;
  std::int64_t keys = 0;
  std::string last_name;
  std::optional<std::int64_t> merging_into;
};

// The largest come first.
std::vector<KeyRun> readKeyRuns(Database& db);

// Stores records that are sorted by name, and merges runs in proportion, so that they stay few.
void addKeyRun(Database& db, std::span<const KeyRecord> sorted);

// Finds records in one run. It keeps the last block, since names mostly come in order.
class RunReader {
 public:
  explicit RunReader(KeyRun run) : run_(std::move(run)) {}

  const KeyRun& run() const { return run_; }
  // The first record with that name or a later one, valid until the next call. It counts the blocks
  // that it has to read.
  std::optional<KeyRecord> seek(Database& db, std::string_view name, std::int64_t& reads);

 private:
  KeyRun run_;
  std::string block_;
  std::string block_ends_at_;
  // The last seek: what it was for, and where in the block it ended.
  std::string sought_;
  std::size_t offset_ = 0;
};

}  // namespace daybook
