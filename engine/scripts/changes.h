#pragma once

#include <span>

#include "engine/scripts/master.h"

namespace daybook {

// What became of one master record. An image has a value for each column and then the rowid, and
// is empty where the record did not exist.
struct RecordChange {
  const Master& master;
  std::span<const Value> before;
  std::span<const Value> after;

  ChangeKind kind() const;
  // False if it ended as it began.
  bool isChange() const;
  // A single value as it is; several as an array.
  void appendKey(std::string& json) const;
};

// The changes of one piece of work to the master files. A record that changed several times is
// there once, as it was first and last.
class Changes {
 public:
  Changes();
  Changes(const Changes&) = delete;
  Changes& operator=(const Changes&) = delete;
  ~Changes();

  void clear();
  // Copies the images.
  void add(const Master& master, std::span<const Value> before, std::span<const Value> after);

  std::size_t size() const { return records_.size(); }
  RecordChange operator[](std::size_t index) const;
  std::size_t bytes() const { return text_.size() + values_.size() * sizeof(Value); }

  // [[master, key, operation, before, after], …], with only the fields that changed.
  void appendAudit(std::string& json) const;

 private:
  struct Record {
    const Master* master;
    std::size_t hash;
    // In values_, where the after image follows it.
    std::size_t before;
    bool existed;
    bool exists;
  };
  struct Index;

  Record* find(const Master& master, std::span<const Value> image, std::size_t hash);

  std::vector<Record> records_;
  std::vector<Value> values_;
  Arena text_;
  std::unique_ptr<Index> index_;
};

}  // namespace daybook
