#pragma once

#include "engine/protocol/masters.h"
#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

namespace daybook::console {

// One page of a master file.
class RecordTable : public KeyedTable<protocol::Record> {
 public:
  RecordTable(const LiveSite& site, QObject* parent);

  void show(protocol::RecordPage page);
  const std::vector<protocol::RecordField>& fields() const { return fields_; }
  // Its key's values: "85123A".
  QString nameOf(const protocol::Record& record) const;

 private:
  const LiveSite& site_;
  std::vector<protocol::RecordField> fields_;
};

// One field's change, in a record's history.
struct FieldChange {
  protocol::RecordEvent event;
  QString field;
  Cell before;
  Cell after;
  // Whether the row above is of the same event.
  bool continues = false;

  bool operator==(const FieldChange& other) const {
    return event.position == other.event.position && field == other.field;
  }
};

class HistoryTable : public KeyedTable<FieldChange> {
  Q_DECLARE_TR_FUNCTIONS(HistoryTable)

 public:
  HistoryTable(const LiveSite& site, QObject* parent);

  // Any thread.
  static std::vector<FieldChange> rowsOf(const std::vector<protocol::RecordEvent>& events,
                                         const SiteDescription& site);

 private:
  static std::vector<Column<FieldChange>> columns(const LiveSite& site);
  static QString author(const protocol::RecordEvent& event);
};

}  // namespace daybook::console
