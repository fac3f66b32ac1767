#pragma once

#include "engine/masters/record_text.h"
#include "engine/scripts/sandbox.h"

namespace daybook {

// A field by its name, with its value as stored: money is in minor units.
struct NamedValue {
  std::string_view name;
  Value value;
};
using NamedValues = std::span<const NamedValue>;

// A value for each field of record_text.h.
struct StoredRecord {
  std::vector<Value> values;
  Arena text;
};

// Adds, alters and deletes master records, one at a time. For the writer.
//
// Each change is one `maintained` entry of the log. Its type is the master file, its key is the
// record's as JSON, and its data is {"operation", "before", "after"} with whole images, or null for
// one that does not exist. Its audit trail also has what triggers and foreign keys changed.
//
// A change that is refused throws an Error and leaves nothing, so the commit may catch that and go
// on, unless the code is `unavailable`.
class Maintenance {
 public:
  Maintenance(Catalog& catalog, Books& books, Sandbox& sandbox)
      : catalog_(catalog), books_(books), sandbox_(sandbox) {}

  // It lasts until the definitions change.
  const Master& master(std::string_view name) const {
    return masterNamed(sandbox_.masters(), name);
  }

  // The record with the key that is among these fields; nothing if they lack part of the key.
  std::optional<StoredRecord> find(Commit& commit, const Master& master, NamedValues fields);

  // Adds the record, or alters the fields given. Gives nothing, and logs nothing, if it was so
  // already. `origin` is the site where the change was made; by default this one.
  std::optional<ChangeKind> put(Commit& commit, const Master& master, NamedValues fields,
                                std::string_view origin = {});
  // False if there is no such record.
  bool remove(Commit& commit, const Master& master, NamedValues key, std::string_view origin = {});

  // Of the last change that was logged.
  const Changes& changes() const { return sandbox_.changes(); }

 private:
  Statement& prepared(Database& db, const std::string& sql, std::span<const Value> values);
  std::optional<StoredRecord> read(Database& db, const Master& master, std::span<const Value> key);
  std::optional<ChangeKind> change(Commit& commit, const Master& master, const std::string& sql,
                                   std::span<const Value> values,
                                   const std::optional<StoredRecord>& before,
                                   std::string_view origin);

  Catalog& catalog_;
  Books& books_;
  Sandbox& sandbox_;
  std::unordered_map<std::string, Statement> statements_;
};

}  // namespace daybook
