#include "models/register/transaction_sheets.h"

#include "models/strings.h"

namespace daybook::console {
namespace {

using protocol::JsonDocument;
using protocol::JsonView;
using Fields = std::span<const protocol::FieldInfo>;

// Of a type or a master file; none if it is no longer defined.
template <class Owner>
Fields fieldsOf(const std::vector<Owner>& owners, const std::string& name) {
  const auto found = std::ranges::find(owners, name, &Owner::name);
  return found == owners.end() ? Fields() : Fields(found->fields);
}

FieldKind kindOf(Fields fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &protocol::FieldInfo::name);
  return found == fields.end() ? FieldKind::text : found->kind;
}

bool isNumeric(FieldKind kind) {
  return kind == FieldKind::integer || kind == FieldKind::money || kind == FieldKind::decimal;
}

Cell valueCell(const std::optional<JsonView>& value, FieldKind kind, const Format& format) {
  const bool given = value && !value->isNull();
  // Money comes as a string, so anything else is from before the field was money.
  return TransactionSheets::plainCell(
      given ? std::optional(value->plain()) : std::nullopt,
      given && kind == FieldKind::money && !value->isString() ? FieldKind::integer : kind, format);
}

std::optional<JsonView> memberOf(const JsonView& image, std::string_view name) {
  return image.isNull() ? std::nullopt : image.find(name);
}

// A record's key is one value, or several in an array or an object.
QString recordName(const protocol::RawJson& key) {
  const JsonDocument document(key.text);
  QStringList parts;
  if (key.text.starts_with('{')) {
    for (const auto& [name, value] : document.root().members()) {
      parts << toQt(value.plain());
    }
  } else if (key.text.starts_with('[')) {
    for (const JsonView& value : document.root().elements()) {
      parts << toQt(value.plain());
    }
  } else {
    parts << toQt(document.root().plain());
  }
  return parts.join(" / ");
}

}  // namespace

TransactionSheets::TransactionSheets(const protocol::TransactionDetail& detail,
                                     const SiteDescription& site)
    : summary(static_cast<const protocol::TransactionSummary&>(detail)),
      why(detail.why),
      sender(detail.sender),
      data(dataOf(detail.data, detail.type, site)),
      audit(auditOf(detail.audit, site)),
      timeline(timelineOf(detail.timeline, site.format)) {}

Cell TransactionSheets::plainCell(const std::optional<std::string>& value, FieldKind kind,
                                  const Format& format) {
  if (!value) {
    return absentCell();
  }
  const QString plain = toQt(*value);
  bool is_number = false;
  const double real = plain.toDouble(&is_number);
  // The definitions may have changed since, so the value's own shape counts as well as its kind.
  if (!is_number || !isNumeric(kind)) {
    return {plain};
  }
  if (kind == FieldKind::money) {
    return moneyCell(format, {*value});
  }
  if (kind == FieldKind::decimal) {
    return {.text = format.decimal(real),
            .exact = QString::number(real, 'f', QLocale::FloatingPointShortest)};
  }
  // An integer is as often a customer's number as a quantity, so its digits are not grouped.
  return {.text = plain, .exact = plain};
}

Sheet TransactionSheets::dataOf(const protocol::RawJson& json, const std::string& type,
                                const SiteDescription& site) {
  const JsonDocument document(json.text);
  const Fields fields = fieldsOf(site.info.types, type);
  const std::vector<JsonView> lines =
      json.text.starts_with('[') ? document.root().elements() : std::vector{document.root()};
  Sheet sheet;
  if (!json.text.starts_with('{') && !json.text.starts_with("[{")) {
    return sheet;
  }
  if (lines.size() == 1) {
    sheet.headings = {{tr("Field")}, {tr("Value"), ColumnKind::prose}};
    for (const auto& [name, value] : lines.front().members()) {
      sheet.rows.push_back({{.text = toQt(name), .tone = Tone::muted},
                            valueCell(value, kindOf(fields, name), site.format)});
    }
    return sheet;
  }
  // What tells the lines apart comes first; what an invoice repeats on each goes to the right,
  // and a field that no line fills is left out.
  auto members = lines.front().members();
  std::erase_if(members, [&](const auto& member) {
    return std::ranges::all_of(lines, [&](const JsonView& line) {
      const auto value = line.find(member.first);
      return !value || value->isNull();
    });
  });
  std::ranges::stable_partition(members, [&](const auto& member) {
    const std::string first = member.second.json();
    return std::ranges::any_of(lines, [&](const JsonView& line) {
      const auto value = line.find(member.first);
      return !value || value->json() != first;
    });
  });
  sheet.rows.resize(lines.size());
  for (const auto& [name, first] : members) {
    const FieldKind kind = kindOf(fields, name);
    sheet.headings.push_back(
        {toQt(name), isNumeric(kind) ? ColumnKind::number : ColumnKind::label});
    for (std::size_t line = 0; line < lines.size(); ++line) {
      sheet.rows[line].push_back(valueCell(lines[line].find(name), kind, site.format));
    }
  }
  return sheet;
}

Sheet TransactionSheets::auditOf(const std::vector<protocol::AuditEntry>& entries,
                                 const SiteDescription& site) {
  Sheet sheet{.headings = {{tr("Record"), ColumnKind::prose},
                           {tr("Field")},
                           {tr("Before"), ColumnKind::number},
                           {tr("After"), ColumnKind::number}}};
  for (const protocol::AuditEntry& entry : entries) {
    const Fields fields = fieldsOf(site.info.masters, entry.master);
    const JsonDocument before(entry.before.text);
    const JsonDocument after(entry.after.text);
    QString pattern = tr("%1 %2", "a master file and a key");
    if (entry.operation != ChangeKind::alter) {
      pattern = entry.operation == ChangeKind::add ? tr("%1 %2 (added)") : tr("%1 %2 (deleted)");
    }
    Cell record{pattern.arg(toQt(entry.master), recordName(entry.key))};
    const JsonView image = entry.operation == ChangeKind::delete_ ? before.root() : after.root();
    for (const auto& [name, value] : image.members()) {
      const FieldKind kind = kindOf(fields, name);
      Cell changed = valueCell(memberOf(after.root(), name), kind, site.format);
      changed.strong = changed.tone == Tone::plain;
      sheet.rows.push_back({record,
                            {toQt(name)},
                            valueCell(memberOf(before.root(), name), kind, site.format),
                            changed});
      record.tone = Tone::muted;
    }
  }
  return sheet;
}

Sheet TransactionSheets::timelineOf(const std::vector<protocol::TimelineStep>& steps,
                                    const Format& format) {
  Sheet sheet{.headings = {{tr("When"), ColumnKind::digits}, {tr("What"), ColumnKind::prose}}};
  for (const protocol::TimelineStep& step : steps) {
    sheet.rows.push_back({{.text = format.exact(step.at), .exact = toQt(formatInstant(step.at))},
                          {toQt(step.what)}});
  }
  return sheet;
}

}  // namespace daybook::console
