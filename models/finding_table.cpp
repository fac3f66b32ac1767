#include "models/finding_table.h"

namespace daybook::console {

bool matchesWords(const QString& text, const QString& typed) {
  return std::ranges::all_of(typed.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
    return text.contains(word, Qt::CaseInsensitive);
  });
}

FindingTable::FindingTable(QObject* parent) : RowTable(columns(), parent) {
  setState(State::ready);
}

std::vector<Column<Finding>> FindingTable::columns() {
  using Row = const Finding&;
  return {
      {"title", ColumnKind::prose,
       [](Row row) {
         return Cell{row.title, row.choose ? Tone::plain : Tone::muted, row.icon};
       }},
      {"remark", ColumnKind::prose, [](Row row) { return row.remark; }},
      {"aside", ColumnKind::number,
       [](Row row) {
         return Cell{row.aside, Tone::muted};
       }},
  };
}

void FindingTable::clear() {
  remove(0, rowCount());
}

}  // namespace daybook::console
