#include "engine/dispatch/table_trigger.h"

#include <set>

#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

constexpr std::size_t subfile_bytes = 16 * limits::mebibyte;

const Master& masterOf(const EventSpecification& event, const std::vector<Master>& masters) {
  const Master* master = findNamed(masters, event.source);
  if (master == nullptr) {
    fail(ErrorCode::invalid, "{}.table: there is no master file {}; {}", event.place,
         cited(event.source), choicesOf(masters));
  }
  return *master;
}

std::vector<std::size_t> columnsNamed(const Master& master, const std::vector<std::string>& names,
                                      const std::string& place) {
  std::vector<std::size_t> columns;
  for (const std::string& name : names) {
    const FieldDefinition* column = findNamed(master.columns, name);
    if (column == nullptr) {
      fail(ErrorCode::invalid, "{}: {} has no column {}; it has {}", place, master.name,
           cited(name), namesOf(master.columns));
    }
    columns.push_back(static_cast<std::size_t>(column - master.columns.data()));
  }
  return columns;
}

std::string columnList(const Master& master, const std::vector<std::size_t>& columns,
                       std::string_view separator) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const std::size_t column : columns) {
    names.push_back(column < master.columns.size() ? quotedName(master.columns[column].name)
                                                   : "_rowid_");
  }
  return joined(names, separator);
}

}  // namespace

TableTrigger::TableTrigger(const EventSpecification& event, const std::vector<Master>& masters,
                           int decimals)
    : event_(&event),
      master_(masterOf(event, masters)),
      decimals_(decimals),
      fields_(columnsNamed(master_, event.fields, event.place + ".fields")),
      subfile_key_(columnsNamed(master_, event.subfile_key, event.place + ".subfile_key")) {}

// An add or a delete changes every field.
bool TableTrigger::isWanted(const RecordChange& change) const {
  if (change.master.name != master_.name || !change.isChange()) {
    return false;
  }
  return fields_.empty() || change.kind() != ChangeKind::alter ||
         std::ranges::any_of(fields_, [&](std::size_t column) {
           return change.before[column] != change.after[column];
         });
}

void TableTrigger::collect(Database& db, const Changes& changes, const Fire& fire) {
  if (event_->kind == EventKind::updates) {
    collectUpdates(changes, fire);
    return;
  }
  std::set<std::string> seen;
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const RecordChange change = changes[index];
    // A record that moves changes the subfile that it leaves, too.
    for (const Image image : {change.before, change.after}) {
      if (image.empty() || !isWanted(change)) {
        continue;
      }
      std::string key;
      for (const std::size_t column : subfile_key_) {
        appendField(key.append(key.empty() ? "" : ","), column, image[column]);
      }
      if (seen.insert(key).second) {
        collectSubfile(db, image, subfile_key_.size() == 1 ? key : '[' + key + ']', fire);
      }
    }
  }
}

void TableTrigger::collectUpdates(const Changes& changes, const Fire& fire) {
  data_.clear();
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const RecordChange change = changes[index];
    if (!isWanted(change)) {
      continue;
    }
    data_.append(data_.empty() ? R"({"changes":[)" : ",").append(R"({"operation":")");
    change.appendKey(data_.append(nameOf(change.kind())).append(R"(","key":)"));
    appendRecord(data_.append(R"(,"before":)"), change.before);
    appendRecord(data_.append(R"(,"after":)"), change.after);
    data_ += '}';
  }
  if (!data_.empty()) {
    fire(data_.append("]}"), false);
  }
}

void TableTrigger::collectSubfile(Database& db, Image member, std::string_view key,
                                  const Fire& fire) {
  if (!subfile_) {
    const std::string query = subfileQuery() + " ORDER BY " + columnList(master_, master_.key, ",");
    std::string_view sql = query;
    subfile_ = std::make_shared<Statement>(db.handle(), sql);
  }
  for (int parameter = 0; const std::size_t column : subfile_key_) {
    subfile_->bindCopy(++parameter, member[column]);
  }
  data_.assign(R"({"key":)").append(key).append(R"(,"records":)");
  const std::size_t start = data_.size();
  data_ += '[';
  std::vector<Value> record(master_.columns.size());
  for (Rows row(subfile_); data_.size() <= subfile_bytes && row.next();) {
    for (std::size_t column = 0; column < record.size(); ++column) {
      record[column] = row.get<Value>(static_cast<int>(column));
    }
    appendRecord(data_.append(data_.back() == '[' ? "" : ","), record);
  }
  const bool too_large = data_.size() > subfile_bytes;
  fire(too_large ? data_.erase(start).append("null}") : data_.append("]}"), too_large);
}

void TableTrigger::appendRecord(std::string& json, Image image) const {
  if (image.empty()) {
    json += "null";
    return;
  }
  for (std::size_t column = 0; column < master_.columns.size(); ++column) {
    appendJsonString(json += column == 0 ? '{' : ',', master_.columns[column].name);
    appendField(json += ':', column, image[column]);
  }
  json += '}';
}

void TableTrigger::appendField(std::string& json, std::size_t column, Value value) const {
  if (master_.columns[column].kind == FieldKind::money && value.kind() == Value::Kind::integer) {
    appendJsonString(json, formatMoney(value.integer(), decimals_));
  } else {
    appendJson(json, value);
  }
}

std::string TableTrigger::subfileQuery() const {
  return fmt::format("SELECT * FROM {} WHERE {} IS ?", quotedName(master_.name),
                     columnList(master_, subfile_key_, " IS ? AND "));
}

void TableTrigger::indexSubfiles(Database& db, const std::vector<TableTrigger>& triggers) {
  std::set<std::string> unwanted;
  for (Rows row = db.query("SELECT name FROM sqlite_schema "
                           "WHERE type = 'index' AND name GLOB 'daybook_subfile *'");
       row.next();) {
    unwanted.insert(row.get<std::string>(0));
  }
  const auto index_of = [](const TableTrigger& trigger) {
    return fmt::format("daybook_subfile {} ({})", trigger.master_.name,
                       joined(trigger.event_->subfile_key));
  };
  for (const TableTrigger& trigger : triggers) {
    unwanted.erase(index_of(trigger));
  }
  for (const std::string& name : unwanted) {
    db.execute("DROP INDEX " + quotedName(name));
  }
  const auto scans = [&](const TableTrigger& trigger) {
    Rows plan = db.queryBuilt("EXPLAIN QUERY PLAN " + trigger.subfileQuery());
    return plan.next() && plan.get<std::string_view>(3).starts_with("SCAN");
  };
  for (const TableTrigger& trigger : triggers) {
    if (!trigger.subfile_key_.empty() && scans(trigger)) {
      db.execute(fmt::format("CREATE INDEX IF NOT EXISTS {} ON {} ({})",
                             quotedName(index_of(trigger)), quotedName(trigger.master_.name),
                             columnList(trigger.master_, trigger.subfile_key_, ",")));
    }
  }
}

}  // namespace daybook
