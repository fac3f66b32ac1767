#pragma once

#include "engine/keys/key_record.h"

namespace daybook {

// A Bloom filter, which tells of most new names that no run has them, without reading any. It is
// filled from the runs a little at a time, so that no start and no commit waits for it.
class KeyFilter {
 public:
  explicit KeyFilter(std::int64_t keys);

  // For each name that comes while it lives, and each that is in no run yet when it is made.
  void add(std::string_view name);
  // Reads on through the runs. Never between a merge and its commit: a rollback would move records
  // back to where it has been.
  void fill(Database& db, std::int64_t blocks);

  bool rulesOut(std::string_view name) const;
  // Whether a new one would do much better.
  bool isOutgrown() const;

 private:
  // A word, and the bits that a name has in it.
  std::pair<std::size_t, std::uint64_t> placeOf(std::string_view name) const;

  std::vector<std::uint64_t> words_;
  std::size_t names_ = 0;
  bool whole_ = false;
  // The last block that was read.
  std::int64_t run_ = 0;
  std::string last_name_;
};

}  // namespace daybook
