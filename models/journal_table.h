#pragma once

#include "models/keyed_table.h"
#include "models/live_site.h"

namespace daybook::console {

// Who did what to one subject.
class JournalTable : public KeyedTable<protocol::JournalEntry> {
  Q_DECLARE_TR_FUNCTIONS(JournalTable)

 public:
  JournalTable(const LiveSite& site, QObject* parent);

 private:
  static std::vector<Column<protocol::JournalEntry>> columns(const LiveSite& site);
};

}  // namespace daybook::console
