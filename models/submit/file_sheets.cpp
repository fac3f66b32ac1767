#include "models/submit/file_sheets.h"

#include "engine/values/text.h"
#include "models/strings.h"

namespace daybook::console {

QString FileSheets::kind(FieldKind kind, bool optional) {
  const std::array names{tr("Text"),      tr("Whole number"), tr("Money"),        tr("Decimal"),
                         tr("Yes or no"), tr("Date"),         tr("Date and time")};
  const QString& name = names.at(static_cast<std::size_t>(kind));
  return optional ? tr("%1, optional").arg(name) : name;
}

QString FileSheets::name(DecimalMark mark) {
  return mark == DecimalMark::point ? tr("Decimal point") : tr("Decimal comma");
}

QString FileSheets::name(DateOrder order) {
  const std::array names{tr("Day first"), tr("Month first"), tr("Year first")};
  return names.at(static_cast<std::size_t>(order));
}

Sheet FileSheets::columns(const protocol::FilePreview& preview) {
  Sheet sheet{.headings = {{tr("Field")},
                           {tr("Column")},
                           {tr("First value"), ColumnKind::prose},
                           {tr("Read as"), ColumnKind::prose}}};
  for (const protocol::ColumnReading& reading : preview.columns) {
    Cell column{toQt(reading.column.value_or(""))};
    if (!reading.column) {
      column = reading.optional ? Cell{tr("None"), Tone::muted}
                                : Cell{tr("Missing"), Tone::danger, alarmIcon(Tone::danger)};
    }
    Cell value{toQt(reading.read_as)};
    if (reading.date_order || reading.decimal_mark) {
      value.detail = reading.date_order ? name(*reading.date_order) : name(*reading.decimal_mark);
    }
    if (reading.open) {
      value = {tr("Ambiguous"), Tone::warning, alarmIcon(Tone::warning)};
    } else if (reading.read_as.empty() && !reading.example.empty()) {
      value = {tr("Unreadable"), Tone::danger, alarmIcon(Tone::danger)};
    }
    Cell field = reading.field ? Cell{toQt(*reading.field)} : Cell{tr("Key or date"), Tone::muted};
    field.detail = kind(reading.kind, reading.optional);
    sheet.rows.push_back({field, column, {toQt(reading.example), Tone::muted}, value});
  }
  return sheet;
}

Sheet FileSheets::transactions(const protocol::FilePreview& preview, const Format& format) {
  Sheet sheet{.headings = {{tr("Key"), ColumnKind::prose},
                           {tr("Type")},
                           {tr("Date")},
                           {tr("Lines"), ColumnKind::number},
                           {tr("Amount"), ColumnKind::number},
                           {tr("State")}}};
  for (const protocol::PreviewedTransaction& each : preview.transactions) {
    sheet.rows.push_back(
        {{toQt(each.key)},
         {toQt(each.type)},
         each.date ? Cell{format.fullDay(*each.date)} : Cell{tr("Current day"), Tone::muted},
         countCell(format, each.lines),
         moneyCell(format, each.amount),
         each.duplicate ? Cell{tr("Duplicate"), Tone::muted} : Cell{tr("New")}});
  }
  return sheet;
}

Sheet FileSheets::fields(const protocol::SiteDraft& draft) {
  Sheet sheet{
      .headings = {
          {tr("Column")}, {tr("Field")}, {tr("Kind")}, {tr("First value"), ColumnKind::prose}}};
  for (const protocol::DraftField& field : draft.fields) {
    sheet.rows.push_back({{toQt(field.column)},
                          {toQt(field.name)},
                          {kind(field.kind, field.optional)},
                          {toQt(field.example), Tone::muted}});
  }
  return sheet;
}

QString FileSheets::totals(const protocol::FileProgress& checked, const Format& format) {
  QString counts =
      format.counted(checked.preview->fresh, tr("%1 new transaction"), tr("%1 new transactions"));
  if (checked.duplicates > 0) {
    counts = tr("%1 and %2")
                 .arg(counts,
                      format.counted(checked.duplicates, tr("%1 duplicate"), tr("%1 duplicates")));
  }
  return tr("%1, in %2, worth %3")
      .arg(counts, format.counted(checked.lines, tr("%1 line"), tr("%1 lines")),
           format.money(checked.amount));
}

QString FileSheets::reworded(std::string_view message) {
  const auto choice = [](const QString& text) { return tr("“%1”").arg(text).toStdString(); };
  return toQt(withTerms(
      message, {{"; give --date-order dmy", "; choose " + choice(name(DateOrder::dmy))},
                {"; give --date-order mdy", "; choose " + choice(name(DateOrder::mdy))},
                {"; give --decimal-mark point", "; choose " + choice(name(DecimalMark::point))},
                {"--date-order dmy", choice(name(DateOrder::dmy))},
                {"--date-order mdy", choice(name(DateOrder::mdy))},
                {"--date-order ymd", choice(name(DateOrder::ymd))},
                {"--decimal-mark point", choice(name(DecimalMark::point))},
                {"--decimal-mark comma", choice(name(DecimalMark::comma))},
                {"--encoding windows-1252", choice(tr("Western"))},
                {"--encoding UTF-16LE", choice(tr("UTF-16"))},
                {"--encoding", tr("another encoding").toStdString()},
                {"--group-by", choice(tr("The rows that share a key"))}}));
}

}  // namespace daybook::console
