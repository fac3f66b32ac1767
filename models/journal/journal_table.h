#pragma once

#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

namespace daybook::console {

// Who did what.
class JournalTable : public KeyedTable<protocol::JournalEntry> {
  Q_DECLARE_TR_FUNCTIONS(JournalTable)

 public:
  enum class Subjects { one, many };

  JournalTable(const LiveSite& site, QObject* parent, Subjects subjects = Subjects::one);

 private:
  static std::vector<Column<protocol::JournalEntry>> columns(const LiveSite& site,
                                                             Subjects subjects);
};

}  // namespace daybook::console
