#include "engine/scripts/master.h"

#include <ranges>

#include "engine/values/text.h"

namespace daybook {
namespace {

FieldKind kindOfColumn(std::string_view declared, bool is_money) {
  if (equalIgnoringCase(declared, "INTEGER") || equalIgnoringCase(declared, "INT")) {
    return is_money ? FieldKind::money : FieldKind::integer;
  }
  return equalIgnoringCase(declared, "REAL") ? FieldKind::decimal : FieldKind::text;
}

Master readMaster(Database& db, std::string name, const MasterDefinition* definition) {
  Master master{.name = std::move(name)};
  appendJsonString(master.json_name, master.name);
  std::map<int, std::size_t> key;
  for (Rows row =
           db.query(R"(SELECT name, type, "notnull", pk FROM pragma_table_xinfo(?))", master.name);
       row.next();) {
    const auto [column, declared, not_null, key_part] =
        row.as<std::string, std::string_view, bool, int>();
    const bool is_money =
        definition != nullptr && std::ranges::count(definition->money, column) > 0;
    if (key_part > 0) {
      key[key_part] = master.columns.size();
    }
    master.columns.push_back(
        {column, kindOfColumn(declared, is_money), !not_null && key_part == 0});
    appendJsonString(master.json_columns.emplace_back(), column);
    master.json_columns.back() += ':';
  }
  for (const auto& [part, column] : key) {
    master.key.push_back(column);
  }
  if (key.empty()) {
    master.key.push_back(master.columns.size());
  }
  return master;
}

void checkTable(Database& db, const Master& master, Problems& problems, const std::string& place) {
  const auto refuse = [&](std::string_view why) {
    problems.add(Error(ErrorCode::invalid, fmt::format("table {} {}", master.name, why)).at(place));
  };
  if (db.value<bool>("SELECT strict FROM pragma_table_list(?)", master.name) != true) {
    refuse("must be STRICT, as in CREATE TABLE … (…) STRICT, so that an overflow is refused");
  }
  if (db.value<bool>("SELECT 1 FROM pragma_table_xinfo(?) WHERE hidden = 2", master.name)) {
    refuse("has a VIRTUAL column, which cannot be audited; make it STORED");
  }
  // SQLite's hook would give such a table's old integers as floats.
  const auto in_place = std::views::iota(std::size_t{0}, master.key.size());
  if (db.value<bool>("SELECT wr FROM pragma_table_list(?)", master.name) == true &&
      std::ranges::count(master.columns, FieldKind::decimal, &FieldDefinition::kind) > 0 &&
      !std::ranges::equal(master.key, in_place)) {
    refuse("is WITHOUT ROWID and has a REAL column, so its primary key's columns must come first");
  }
  for (Rows parent = db.query(R"(SELECT "table" FROM pragma_foreign_key_list(?))", master.name);
       parent.next();) {
    if (isReservedName(parent.get<std::string_view>(0))) {
      refuse("has a foreign key to one of Daybook's own tables");
    }
  }
}

}  // namespace

bool isReservedName(std::string_view name) {
  const std::string lower = lowerCase(name);
  return lower.starts_with("daybook_") || lower.starts_with("sqlite_") ||
         lower.starts_with("pragma_") || lower == "dbstat";
}

std::vector<Master> readMasters(Database& db, const Definitions& definitions) {
  std::vector<Master> masters;
  for (Rows row = db.query("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name");
       row.next();) {
    if (const auto name = row.get<std::string>(0); !isReservedName(name)) {
      masters.push_back(readMaster(db, name, findNamed(definitions.masters, name)));
    }
  }
  return masters;
}

void checkMasters(Database& db, const Definitions& definitions) {
  Problems problems;
  const std::vector<Master> masters = readMasters(db, definitions);
  for (const Master& master : masters) {
    checkTable(db, master, problems, definitions.site.place + ".schema");
  }
  for (const MasterDefinition& definition : definitions.masters) {
    const Master* master = findNamed(masters, definition.name);
    if (master == nullptr) {
      problems.add(
          Error(ErrorCode::invalid, "the schema has no such table; it has " + namesOf(masters))
              .at(definition.place));
      continue;
    }
    for (const std::string& name : definition.money) {
      const FieldDefinition* column = findNamed(master->columns, name);
      if (column == nullptr || column->kind != FieldKind::money) {
        problems.add(Error(ErrorCode::invalid, cited(name) + " is not an INTEGER column of it")
                         .at(definition.place + ".money"));
      }
    }
  }
  problems.throwIfAny();
}

}  // namespace daybook
