#include "engine/masters/maintenance.h"

#include "engine/values/text.h"

namespace daybook {
namespace {

// For the triggers that a change sets off.
constexpr Duration change_timeout = std::chrono::seconds(5);
constexpr std::size_t statements_kept = 256;

// By the index of the field.
std::map<std::size_t, Value> byField(const Master& master, NamedValues fields) {
  std::map<std::size_t, Value> values;
  for (const NamedValue& field : fields) {
    if (!values.emplace(fieldNamed(master, field.name), field.value).second) {
      fail(ErrorCode::invalid, "{}: is given twice", field.name);
    }
  }
  return values;
}

// "?, ?, ?"
std::string slots(std::size_t count) {
  return joined(std::vector<std::string>(count, "?"));
}

std::string whereKey(const Master& master) {
  return fmt::format("WHERE ({}) = ({})", keyList(master), slots(master.key.size()));
}

void appendKeyOf(std::vector<Value>& values, const Master& master, const StoredRecord& record) {
  for (const std::size_t index : master.key) {
    values.push_back(record.values[index]);
  }
}

// Nothing if the statement gives no row.
std::optional<StoredRecord> onlyRow(Statement& statement, std::size_t width) {
  if (!statement.step()) {
    return std::nullopt;
  }
  StoredRecord record;
  for (std::size_t column = 0; column < width; ++column) {
    record.values.push_back(record.text.keep(statement.column(static_cast<int>(column))));
  }
  statement.run();
  return record;
}

void appendWholeImage(std::string& json, const Master& master,
                      const std::optional<StoredRecord>& record) {
  if (!record) {
    json += "null";
    return;
  }
  for (std::size_t index = 0; index < record->values.size(); ++index) {
    appendJsonString(json += index == 0 ? '{' : ',', fieldAt(master, index).name);
    appendJson(json += ':', record->values[index]);
  }
  json += '}';
}

// SQLite's own words, for the two refusals that people meet most.
std::string plainRefusal(const Master& master, std::string_view refusal) {
  const std::string not_null = fmt::format("NOT NULL constraint failed: {}.", master.name);
  if (refusal.starts_with(not_null)) {
    return fmt::format("{}: is required", refusal.substr(not_null.size()));
  }
  if (refusal == "FOREIGN KEY constraint failed") {
    return "that would leave a record that refers to one that does not exist";
  }
  return printable(refusal);
}

}  // namespace

Statement& Maintenance::prepared(Database& db, const std::string& sql,
                                 std::span<const Value> values) {
  if (statements_.size() > statements_kept) {
    statements_.clear();
  }
  std::string_view text = sql;
  Statement& statement = statements_.try_emplace(sql, db.handle(), text).first->second;
  int parameter = 0;
  for (const Value value : values) {
    statement.bind(++parameter, value);
  }
  return statement;
}

std::optional<StoredRecord> Maintenance::read(Database& db, const Master& master,
                                              std::span<const Value> key) {
  const std::string sql = fmt::format("SELECT {} FROM {} {}", fieldList(master),
                                      quotedName(master.name), whereKey(master));
  return onlyRow(prepared(db, sql, key), widthOf(master));
}

std::optional<StoredRecord> Maintenance::find(Commit& commit, const Master& master,
                                              NamedValues fields) {
  std::map<std::size_t, Value> given = byField(master, fields);
  std::vector<Value> key;
  key.reserve(master.key.size());
  for (const std::size_t index : master.key) {
    key.push_back(given[index]);
  }
  return read(commit.db(), master, key);
}

std::optional<ChangeKind> Maintenance::put(Commit& commit, const Master& master, NamedValues fields,
                                           std::string_view origin) {
  if (fields.empty()) {
    fail(ErrorCode::invalid, "give at least one field of {}; it has {}", master.name,
         namesOf(master.columns));
  }
  const std::optional<StoredRecord> before = find(commit, master, fields);
  std::vector<std::string> names;
  std::vector<Value> values;
  for (const auto& [index, value] : byField(master, fields)) {
    if (!before || (!isKeyField(master, index) && value != before->values[index])) {
      names.push_back(quotedName(fieldAt(master, index).name));
      values.push_back(value);
    }
  }
  if (names.empty()) {
    return std::nullopt;
  }
  const std::string table = quotedName(master.name);
  if (!before) {
    return change(
        commit, master,
        fmt::format("INSERT INTO {} ({}) VALUES ({})", table, joined(names), slots(names.size())),
        values, before, origin);
  }
  appendKeyOf(values, master, *before);
  return change(commit, master,
                fmt::format("UPDATE {} SET ({}) = ({}) {}", table, joined(names),
                            slots(names.size()), whereKey(master)),
                values, before, origin);
}

bool Maintenance::remove(Commit& commit, const Master& master, NamedValues key,
                         std::string_view origin) {
  const std::optional<StoredRecord> before = find(commit, master, key);
  if (!before) {
    return false;
  }
  std::vector<Value> values;
  appendKeyOf(values, master, *before);
  change(commit, master,
         fmt::format("DELETE FROM {} {}", quotedName(master.name), whereKey(master)), values,
         before, origin);
  return true;
}

std::optional<ChangeKind> Maintenance::change(Commit& commit, const Master& master,
                                              const std::string& sql, std::span<const Value> values,
                                              const std::optional<StoredRecord>& before,
                                              std::string_view origin) {
  const ItemId id = books_.log.newId();
  std::optional<StoredRecord> after;
  const auto refusal = sandbox_.attempt(commit, {id, change_timeout}, [&] {
    const Guard::Scope scope(sandbox_.guard(), Guard::Author::script);
    try {
      const std::optional<StoredRecord> key = onlyRow(
          prepared(commit.db(), sql + " RETURNING " + keyList(master), values), master.key.size());
      // Read again, because a trigger may have changed it since.
      after = key ? read(commit.db(), master, key->values) : std::nullopt;
      if (!key || (!before && !after)) {
        fail(ErrorCode::refused, "a trigger of {} set the change aside", master.name);
      }
    } catch (const SqlError& error) {
      if (error.isFault()) {
        throw;
      }
      throw Error(ErrorCode::refused, sandbox_.guard().refusal().value_or(error.what()));
    }
  });
  if (refusal) {
    throw Error(ErrorCode::invalid, plainRefusal(master, *refusal));
  }
  const auto image = [](const std::optional<StoredRecord>& record) {
    return record ? std::span<const Value>(record->values) : std::span<const Value>();
  };
  const ChangeKind kind = RecordChange{master, image(before), image(after)}.kind();
  std::string data = fmt::format(R"({{"operation":"{}","before":)", nameOf(kind));
  appendWholeImage(data, master, before);
  appendWholeImage(data += R"(,"after":)", master, after);
  data += '}';
  const std::string key = keyJson(master, image(after ? after : before));
  sandbox_.record(commit, LogEntryKind::maintained,
                  {.id = id,
                   .type = master.name,
                   .key = key,
                   .origin = origin.empty() ? catalog_.current()->site.id : origin,
                   .date = books_.calendar.current(),
                   .own_date = books_.calendar.current(),
                   .sender = commit.actor(),
                   .accepted_at = commit.now(),
                   .data = data});
  return kind;
}

}  // namespace daybook
