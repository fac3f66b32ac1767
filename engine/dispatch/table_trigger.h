#pragma once

#include "engine/dispatch/specification.h"
#include "engine/scripts/changes.h"

namespace daybook {

// Turns changes of a master file into the data of one specification's events. For the writer.
class TableTrigger {
 public:
  // Called for each event. A subfile that is too large has no records.
  using Fire = std::function<void(std::string_view data, bool too_large)>;

  // Throws if the specification does not fit the master files.
  TableTrigger(const EventSpecification& event, const std::vector<Master>& masters, int decimals);

  const EventSpecification& event() const { return *event_; }
  void collect(Database& db, const Changes& changes, const Fire& fire);

  // Gives each subfile's key an index unless it has one, so that no posting scans a master file.
  static void indexSubfiles(Database& db, const std::vector<TableTrigger>& triggers);

 private:
  using Image = std::span<const Value>;

  bool isWanted(const RecordChange& change) const;
  void collectUpdates(const Changes& changes, const Fire& fire);
  void collectSubfile(Database& db, Image member, std::string_view key, const Fire& fire);
  void appendRecord(std::string& json, Image image) const;
  void appendField(std::string& json, std::size_t column, Value value) const;
  std::string subfileQuery() const;

  const EventSpecification* event_;
  Master master_;
  int decimals_;
  std::vector<std::size_t> fields_;
  std::vector<std::size_t> subfile_key_;
  std::shared_ptr<Statement> subfile_;
  std::string data_;
};

}  // namespace daybook
