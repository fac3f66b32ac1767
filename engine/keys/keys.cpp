#include "engine/keys/keys.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <map>

namespace daybook {
namespace {

// Each reader loads the recent keys, so they must be few.
constexpr std::size_t most_recent = 1000;

struct NameHash {
  using is_avalanching = void;
  std::size_t operator()(std::string_view name) const { return hashOfName(name); }
};

}  // namespace

struct Keys::Recent {
  void add(std::string_view bytes) {
    for (std::string_view rest = text.keep(bytes); !rest.empty();) {
      const KeyRecord record = records.emplace_back(KeyRecord::take(rest));
      by_name.emplace(record.name(), record);
    }
  }

  void clear() {
    // A large commit must not leave its memory behind.
    if (records.size() > 8 * most_recent) {
      *this = {};
    }
    by_name.clear();
    records.clear();
    text.clear();
  }

  Arena text;
  std::vector<KeyRecord> records;
  boost::unordered_flat_map<std::string_view, KeyRecord, NameHash> by_name;
};

Keys::Keys() : recent_(std::make_unique<Recent>()) {}

Keys::Keys(Database& snapshot) : Keys() {
  reload(snapshot);
}

Keys::~Keys() = default;

void Keys::reload(Database& db) {
  db_ = &db;
  unstored_.clear();
  recent_->clear();
  for (Rows row = db.query("SELECT records FROM daybook_recent_keys"); row.next();) {
    recent_->add(row.get<std::string_view>(0));
  }
  readRuns();
}

void Keys::readRuns() {
  runs_.clear();
  last_name_in_runs_.clear();
  for (KeyRun& run : readKeyRuns(*db_)) {
    last_name_in_runs_ = std::max(last_name_in_runs_, run.last_name);
    runs_.emplace_back(std::move(run));
  }
}

std::optional<KeyRecord> Keys::findInRuns() {
  if (name_ > last_name_in_runs_ || (filter_ && filter_->rulesOut(name_))) {
    return std::nullopt;
  }
  std::int64_t reads = 0;
  auto keys = std::ssize(recent_->records);
  for (RunReader& reader : runs_) {
    if (const auto record = reader.seek(*db_, name_, reads); record && record->name() == name_) {
      return record;
    }
    keys += reader.run().keys;
  }
  // The filter is filled at the rate at which it is missed, so a lone lookup never pays for it.
  if (reads > 0) {
    if (!filter_ || filter_->isOutgrown()) {
      filter_.emplace(keys);
      for (const KeyRecord record : recent_->records) {
        filter_->add(record.name());
      }
    }
    filter_->fill(*db_, 2 * reads);
  }
  return std::nullopt;
}

KeyEntry Keys::entryOf(KeyRecord record) const {
  KeyEntry entry = record.entry();
  if (entry.position == LogPosition{}) {
    entry.position =
        db_->value<LogPosition>("SELECT position FROM daybook_positions WHERE id = ?", entry.id)
            .value_or(LogPosition{});
  }
  return entry;
}

std::optional<KeyEntry> Keys::find(const KeyName& name) {
  name.spellInto(name_);
  const auto recent = recent_->by_name.find(name_);
  const auto record = recent != recent_->by_name.end() ? recent->second : findInRuns();
  return record ? std::optional(entryOf(*record)) : std::nullopt;
}

std::vector<KeyEntry> Keys::findByStart(std::string_view start, std::size_t most) {
  std::map<std::string, KeyEntry, std::less<>> found;
  // False once it is past all that are wanted.
  const auto offer = [&](KeyRecord record) {
    const std::string_view name = record.name();
    if (!name.substr(0, name.find('\0')).starts_with(start) ||
        (found.size() == most && (most == 0 || found.rbegin()->first < name))) {
      return false;
    }
    found.emplace(name, entryOf(record));
    if (found.size() > most) {
      found.erase(std::prev(found.end()));
    }
    return true;
  };
  std::int64_t reads = 0;
  for (RunReader& reader : runs_) {
    auto record = reader.seek(*db_, start, reads);
    while (record && offer(*record)) {
      record = reader.seek(*db_, std::string(record->name()) + '\0', reads);
    }
  }
  std::ranges::for_each(recent_->records, offer);
  std::vector<KeyEntry> entries;
  entries.reserve(found.size());
  for (const auto& [name, entry] : found) {
    entries.push_back(entry);
  }
  return entries;
}

std::int64_t Keys::recount() const {
  auto count = std::ssize(recent_->records);
  for (Rows row = db_->query("SELECT records FROM daybook_keys"); row.next();) {
    for (auto records = row.get<std::string_view>(0); !records.empty(); KeyRecord::take(records)) {
      ++count;
    }
  }
  return count;
}

void Keys::add(const KeyName& name, const KeyEntry& entry) {
  name.spellInto(name_);
  const std::size_t start = unstored_.size();
  KeyRecord::append(unstored_, name_, entry);
  recent_->add(std::string_view(unstored_).substr(start));
  if (filter_) {
    filter_->add(name_);
  }
  // A run will store them all.
  if (recent_->records.size() > most_recent) {
    unstored_.clear();
  }
}

void Keys::setPosition(ItemId id, LogPosition position) {
  db_->run("INSERT INTO daybook_positions VALUES (?, ?)", id, position);
}

void Keys::flush(Commit& commit) {
  if (std::vector<KeyRecord>& records = recent_->records; records.size() >= most_recent) {
    if (!std::ranges::is_sorted(records, {}, &KeyRecord::name)) {
      std::ranges::sort(records, {}, &KeyRecord::name);
    }
    addKeyRun(commit.db(), records);
    commit.db().run("DELETE FROM daybook_recent_keys");
    recent_->clear();
    readRuns();
  } else if (!unstored_.empty()) {
    commit.db().run("INSERT INTO daybook_recent_keys VALUES (?)", Value::ofBlob(unstored_));
  }
  unstored_.clear();
}

}  // namespace daybook
