#include "engine/masters/master_files.h"
#include "engine/posting/value_search.h"
#include "engine/protocol/masters.h"

namespace daybook {
namespace {

constexpr auto browse_time = std::chrono::milliseconds(40);

[[noreturn]] void refuseAsKey(std::string_view key) {
  fail(ErrorCode::invalid, "{} is not a record's key, as a page gives it", cited(key));
}

// SQL for one part of the key ?1. SQLite reads it, because it keeps every kind of number exact. A
// blob is there as hexadecimal text, which would sort before every blob.
std::string partOfKey(Database& db, const Master& master, const std::string& key,
                      std::size_t part) {
  const std::string path = master.key.size() == 1 ? "$" : fmt::format("$[{}]", part);
  if (db.value<bool>("SELECT type LIKE 'BLOB' FROM pragma_table_xinfo(?) WHERE cid = ?",
                     master.name, master.key[part]) != true) {
    return fmt::format("?1 ->> '{}'", path);
  }
  const auto digits = db.value<std::string>("SELECT CAST(? ->> ? AS TEXT)", key, path);
  if (!digits || digits->size() % 2 != 0 ||
      digits->find_first_not_of("0123456789abcdef") != std::string::npos) {
    refuseAsKey(key);
  }
  return fmt::format("x'{}'", *digits);
}

std::string comparedWithKey(Database& db, const Master& master, const std::string& key,
                            char comparison) {
  if (db.value<bool>("SELECT json_valid(?)", key) != true) {
    refuseAsKey(key);
  }
  std::vector<std::string> parts;
  for (std::size_t part = 0; part < master.key.size(); ++part) {
    parts.push_back(partOfKey(db, master, key, part));
  }
  return fmt::format("?1 IS NOT NULL AND ({}) {} ({})", keyList(master), comparison, joined(parts));
}

protocol::RecordPage listRecords(const protocol::ListRecords& request, const Reading& reading) {
  const auto deadline = std::chrono::steady_clock::now() + browse_time;
  const std::int64_t limit = pageSize(request.limit);
  const std::vector<Master> masters = readMasters(reading.db, reading.definitions);
  const Master& master = masterNamed(masters, request.master);
  const std::optional<std::string>& key = request.key ? request.key : request.after;
  protocol::RecordPage page;
  for (std::size_t index = 0; index < widthOf(master); ++index) {
    const FieldDefinition& field = fieldAt(master, index);
    page.fields.push_back({field.name, field.kind, isKeyField(master, index)});
  }
  const ValueSearch search(request.search.value_or(""));
  const std::string sql = fmt::format(
      "SELECT {} FROM {} WHERE {} ORDER BY {}", fieldList(master), quotedName(master.name),
      key ? comparedWithKey(reading.db, master, *key, request.key ? '=' : '>') : "?1 IS NULL",
      keyList(master));
  std::vector<Value> values(widthOf(master));
  std::optional<std::string> last;
  for (Rows row = reading.db.queryBuilt(sql, key); row.next();) {
    if (last) {
      page.next = last;
      break;
    }
    protocol::Record record;
    bool found = false;
    for (std::size_t index = 0; index < values.size(); ++index) {
      values[index] = row.get<Value>(static_cast<int>(index));
      std::string text =
          plainText(fieldAt(master, index), values[index], reading.definitions.site.money_decimals);
      found = found || search.finds(text, {});
      record.values.push_back(values[index].isNull() ? std::nullopt
                                                     : std::optional(std::move(text)));
    }
    if (found) {
      record.key = keyJson(master, values);
      page.records.push_back(std::move(record));
    }
    if (std::ssize(page.records) == limit || std::chrono::steady_clock::now() > deadline) {
      last = keyJson(master, values);
    }
  }
  return page;
}

}  // namespace

void serveBrowsing(Operations& operations) {
  operations.read<protocol::ListRecords>(listRecords);
}

}  // namespace daybook
