#include "models/masters/record_tables.h"

#include "models/register/transaction_sheets.h"
#include "models/strings.h"
#include "models/words.h"

namespace daybook::console {

RecordTable::RecordTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::Record& record) { return toQt(record.key); }, {}, parent),
      site_(site) {}

void RecordTable::show(protocol::RecordPage page) {
  if (page.fields != fields_) {
    fields_ = page.fields;
    std::vector<Column<protocol::Record>> columns;
    for (const protocol::RecordField& field : fields_) {
      ColumnKind kind = field.kind == FieldKind::text ? ColumnKind::prose : ColumnKind::number;
      kind = field.is_key ? ColumnKind::label : kind;
      columns.push_back(
          {toQt(field.name), kind, [this, field, at = columns.size()](const protocol::Record& row) {
             return TransactionSheets::plainCell(row.values.at(at), field.kind, site_.format());
           }});
    }
    reload();
    reset(std::move(columns), {});
  }
  update(std::move(page.records));
}

QString RecordTable::nameOf(const protocol::Record& record) const {
  QStringList parts;
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    if (fields_[index].is_key) {
      parts << toQt(record.values.at(index).value_or(""));
    }
  }
  return parts.join(" / ");
}

HistoryTable::HistoryTable(const LiveSite& site, QObject* parent)
    : KeyedTable(
          [](const FieldChange& row) {
            return QString::number(number(row.event.position)) + ' ' + row.field;
          },
          columns(site), parent) {}

std::vector<FieldChange> HistoryTable::rowsOf(const std::vector<protocol::RecordEvent>& events,
                                              const SiteDescription& site) {
  std::vector<FieldChange> rows;
  for (const protocol::RecordEvent& event : events) {
    bool continues = false;
    for (const std::vector<Cell>& cells : TransactionSheets::auditOf({event.change}, site).rows) {
      rows.push_back(
          {event, cells.at(1).text, cells.at(2), cells.at(3), std::exchange(continues, true)});
    }
  }
  return rows;
}

QString HistoryTable::author(const protocol::RecordEvent& event) {
  if (event.by != protocol::ChangedBy::maintenance) {
    return Words::name(event.type, event.key);
  }
  if (event.change.operation == ChangeKind::alter) {
    return tr("Altered by %1").arg(toQt(event.sender));
  }
  return (event.change.operation == ChangeKind::add ? tr("Added by %1") : tr("Deleted by %1"))
      .arg(toQt(event.sender));
}

std::vector<Column<FieldChange>> HistoryTable::columns(const LiveSite& site) {
  using Row = const FieldChange&;
  const auto once = [](Row row, Cell cell) {
    cell.tone = row.continues ? Tone::muted : cell.tone;
    return cell;
  };
  return {
      {tr("When"), ColumnKind::digits,
       [&site, once](Row row) {
         return once(row, momentCell(site.format(), row.event.at, site.status().now));
       }},
      {tr("By"), ColumnKind::prose, [once](Row row) { return once(row, {author(row.event)}); }},
      {tr("Field"), ColumnKind::label, [](Row row) { return Cell{row.field}; }},
      {tr("Before"), ColumnKind::number, [](Row row) { return row.before; }},
      {tr("After"), ColumnKind::number, [](Row row) { return row.after; }},
  };
}

}  // namespace daybook::console
