#include "engine/keys/key_runs.h"

#include <sqlite3.h>

#include <algorithm>
#include <bit>
#include <list>
#include <map>

namespace daybook {
namespace {

// With its last name, a block then fits one page of the database.
constexpr std::size_t block_bytes = 4030;
// This many runs of like size are merged, so a key is copied once for each eightfold growth.
constexpr int fan_in_bits = 3;
constexpr std::size_t fan_in = 1U << fan_in_bits;
// Each merge moves this many records for each one that is added, so it ends well before the next.
constexpr std::int64_t merge_pace = 4;

void storeRun(Database& db, const KeyRun& run) {
  if (run.keys == 0) {
    db.run("DELETE FROM daybook_key_runs WHERE run = ?", run.number);
    return;
  }
  db.run("REPLACE INTO daybook_key_runs VALUES (?, ?, ?, ?)", run.number, run.keys,
         Value::ofBlob(run.last_name), run.merging_into);
}

// Adds records to the end of a run.
class RunWriter {
 public:
  RunWriter(Database& db, KeyRun& run) : db_(db), run_(run) {}

  void add(KeyRecord record) {
    if (block_.size() + record.bytes().size() + record.name().size() > block_bytes) {
      endBlock();
    }
    block_ += record.bytes();
    last_name_bytes_ = record.name().size();
    ++run_.keys;
  }

  void finish() {
    endBlock();
    storeRun(db_, run_);
  }

 private:
  void endBlock() {
    if (!block_.empty()) {
      run_.last_name.assign(block_, block_.size() - last_name_bytes_);
      db_.run("INSERT INTO daybook_keys VALUES (?, ?, ?)", run_.number,
              Value::ofBlob(run_.last_name), Value::ofBlob(block_));
      block_.clear();
    }
  }

  Database& db_;
  KeyRun& run_;
  std::string block_;
  std::size_t last_name_bytes_ = 0;
};

// Takes records from the start of a run.
class RunDrain {
 public:
  RunDrain(Database& db, KeyRun& run) : db_(db), run_(run) { readBlock(); }
  RunDrain(const RunDrain&) = delete;
  RunDrain& operator=(const RunDrain&) = delete;

  KeyRecord first() const { return *first_; }

  // False if that was the last.
  bool dropFirst() {
    --run_.keys;
    if (!rest_.empty()) {
      first_ = KeyRecord::take(rest_);
      return true;
    }
    db_.run("DELETE FROM daybook_keys WHERE rowid = ?", row_);
    first_.reset();
    if (run_.keys > 0) {
      readBlock();
    }
    return first_.has_value();
  }

  void finish() {
    if (first_ && first_->bytes().data() != block_.data()) {
      db_.run("UPDATE daybook_keys SET records = ? WHERE rowid = ?",
              Value::ofBlob({first_->bytes().data(), first_->bytes().size() + rest_.size()}), row_);
    }
    storeRun(db_, run_);
  }

 private:
  void readBlock() {
    Rows row = db_.query("SELECT rowid, records FROM daybook_keys WHERE run = ? ORDER BY last_name",
                         run_.number);
    if (!row.next()) {
      throw SqlError(SQLITE_CORRUPT, {});
    }
    row_ = row.get<std::int64_t>(0);
    rest_ = block_ = row.get<std::string_view>(1);
    first_ = KeyRecord::take(rest_);
  }

  Database& db_;
  KeyRun& run_;
  std::int64_t row_ = 0;
  std::string block_;
  std::optional<KeyRecord> first_;
  std::string_view rest_;
};

// The runs of one commit. A merge goes on over many commits, and each leaves every record in just
// one run, so that a reader or a crash finds nothing half done.
class RunSet {
 public:
  explicit RunSet(Database& db) : db_(db) {
    for (KeyRun& run : readKeyRuns(db)) {
      last_number_ = std::max(last_number_, run.number);
      runs_.push_back(std::move(run));
    }
  }

  // Keys that rise go on where a run ends, and so are never merged.
  void add(std::span<const KeyRecord> sorted) {
    KeyRun* nearest = nullptr;
    for (KeyRun& run : runs_) {
      if (isSettled(run) && run.last_name < sorted.front().name() &&
          (nearest == nullptr || nearest->last_name < run.last_name)) {
        nearest = &run;
      }
    }
    RunWriter writer(db_, nearest != nullptr ? *nearest : newRun());
    for (const KeyRecord record : sorted) {
      writer.add(record);
    }
    writer.finish();
  }

  void beginMerges() {
    std::map<int, std::vector<KeyRun*>> by_size;
    for (KeyRun& run : runs_) {
      if (isSettled(run)) {
        const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(run.keys)));
        by_size[bits / fan_in_bits].push_back(&run);
      }
    }
    for (const auto& [size, alike] : by_size) {
      if (alike.size() >= fan_in) {
        const std::int64_t target = newRun().number;
        for (KeyRun* run : alike) {
          run->merging_into = target;
        }
      }
    }
  }

  void advanceMerges(std::int64_t records) {
    for (KeyRun& target : runs_) {
      if (isTarget(target)) {
        merge(target, records);
      }
    }
  }

 private:
  KeyRun& newRun() { return runs_.emplace_back(KeyRun{.number = ++last_number_}); }

  bool isTarget(const KeyRun& run) const {
    return std::ranges::count(runs_, std::optional(run.number), &KeyRun::merging_into) > 0;
  }
  bool isSettled(const KeyRun& run) const { return !run.merging_into && !isTarget(run); }

  void merge(KeyRun& target, std::int64_t records) {
    std::list<RunDrain> drains;
    std::vector<RunDrain*> heap;
    for (KeyRun& run : runs_) {
      if (run.merging_into == target.number) {
        heap.push_back(&drains.emplace_back(db_, run));
      }
    }
    const auto later = [](const RunDrain* one, const RunDrain* other) {
      return one->first().name() > other->first().name();
    };
    RunWriter writer(db_, target);
    for (std::ranges::make_heap(heap, later); records > 0 && !heap.empty(); --records) {
      std::ranges::pop_heap(heap, later);
      writer.add(heap.back()->first());
      if (heap.back()->dropFirst()) {
        std::ranges::push_heap(heap, later);
      } else {
        heap.pop_back();
      }
    }
    writer.finish();
    std::ranges::for_each(drains, &RunDrain::finish);
  }

  Database& db_;
  std::list<KeyRun> runs_;
  std::int64_t last_number_ = 0;
};

}  // namespace

std::vector<KeyRun> readKeyRuns(Database& db) {
  std::vector<KeyRun> runs;
  for (Rows row = db.query("SELECT * FROM daybook_key_runs"); row.next();) {
    KeyRun& run = runs.emplace_back();
    row.into(run.number, run.keys, run.last_name, run.merging_into);
  }
  std::ranges::sort(runs, std::greater(), &KeyRun::keys);
  return runs;
}

void addKeyRun(Database& db, std::span<const KeyRecord> sorted) {
  RunSet runs(db);
  runs.add(sorted);
  runs.beginMerges();
  runs.advanceMerges(merge_pace * std::ssize(sorted));
}

std::optional<KeyRecord> RunReader::seek(Database& db, std::string_view name, std::int64_t& reads) {
  if (name > run_.last_name) {
    return std::nullopt;
  }
  if (block_.empty() || name < sought_ || name > block_ends_at_) {
    ++reads;
    Rows row = db.query(
        "SELECT last_name, records FROM daybook_keys WHERE run = ? AND last_name >= ? "
        "ORDER BY last_name",
        run_.number, Value::ofBlob(name));
    if (!row.next()) {
      throw SqlError(SQLITE_CORRUPT, {});
    }
    block_ends_at_ = row.get<std::string_view>(0);
    block_ = row.get<std::string_view>(1);
    offset_ = 0;
  }
  sought_ = name;
  for (std::string_view rest = std::string_view(block_).substr(offset_);;) {
    offset_ = block_.size() - rest.size();
    if (const KeyRecord record = KeyRecord::take(rest); record.name() >= name) {
      return record;
    }
  }
}

}  // namespace daybook
