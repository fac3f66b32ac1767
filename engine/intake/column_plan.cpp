#include "engine/intake/column_plan.h"

#include "engine/tables/header.h"
#include "engine/values/text.h"

namespace daybook::intake {
namespace {

void checkChoices(const protocol::FileOptions& options) {
  const int ways =
      (options.key.empty() ? 0 : 1) + (options.group_by.empty() ? 0 : 1) + (options.batch ? 1 : 0);
  if (ways != 1) {
    fail(ErrorCode::usage,
         "say where the keys come from, with one of --key COLUMNS (each row is a transaction), "
         "--group-by COLUMNS (rows that share them are one) and --batch NAME (rows are numbered)");
  }
  if (options.batch && options.batch->empty()) {
    fail(ErrorCode::usage, "--batch needs a name");
  }
  if (options.date && options.date_column) {
    fail(ErrorCode::usage, "give --date or --date-column, not both");
  }
}

void rename(std::vector<tables::WantedColumn>& wanted, const TypeDefinition& type,
            std::string_view pair) {
  const std::size_t equals = pair.find('=');
  const FieldDefinition* field = findNamed(type.fields, trimmed(pair.substr(0, equals)));
  if (equals == std::string_view::npos || field == nullptr) {
    fail(ErrorCode::usage, "--column {} is not FIELD=HEADER, with a field of {}: {}", cited(pair),
         type.name, namesOf(type.fields));
  }
  tables::WantedColumn& column = wanted[static_cast<std::size_t>(field - type.fields.data())];
  column.name = trimmed(pair.substr(equals + 1));
  column.must_exist = true;
}

}  // namespace

ColumnPlan::ColumnPlan(const TypeDefinition& type, const protocol::FileOptions& options) {
  checkChoices(options);
  for (const FieldDefinition& field : type.fields) {
    wanted.push_back({field.name, field.kind, field.optional});
  }
  for (const std::string& pair : options.columns) {
    rename(wanted, type, pair);
  }
  // A column that is also a field is read as that field, so that 17850.0 and 17850 are one key.
  const auto require = [&](const std::string& name, FieldKind kind) {
    const std::string folded = tables::foldedName(name);
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      const bool named = tables::foldedName(wanted[index].name) == folded ||
                         (index < type.fields.size() && type.fields[index].name == name);
      const FieldKind has = wanted[index].kind;
      if (named && (kind == FieldKind::text || has == kind || has == FieldKind::date)) {
        wanted[index].optional = false;
        return index;
      }
    }
    wanted.push_back({name, kind});
    return wanted.size() - 1;
  };
  if (options.date_column) {
    date = require(*options.date_column, FieldKind::datetime);
  }
  for (const std::string& name : options.key.empty() ? options.group_by : options.key) {
    key.push_back(require(name, FieldKind::text));
  }
}

}  // namespace daybook::intake
