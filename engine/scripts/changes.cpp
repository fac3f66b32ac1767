#include "engine/scripts/changes.h"

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include "engine/values/text.h"

namespace daybook {
namespace {

using Image = std::span<const Value>;

// Up to this many records, looking at each is quicker than an index.
constexpr std::size_t few = 16;

std::size_t hashOfKey(const Master& master, Image image) {
  std::size_t hash = std::hash<const Master*>()(&master);
  for (const std::size_t column : master.key) {
    const Value value = image[column];
    boost::hash_combine(hash, value.hasBytes() ? std::hash<std::string_view>()(value.bytes())
                                               : static_cast<std::size_t>(value.integer()) +
                                                     std::hash<double>()(value.real()));
  }
  return hash;
}

bool sameKey(const Master& master, Image one, Image other) {
  return std::ranges::all_of(master.key,
                             [&](std::size_t column) { return one[column] == other[column]; });
}

// The fields in which `image` differs from `other`.
void appendImage(std::string& json, const Master& master, Image image, Image other) {
  if (image.empty()) {
    json += "null";
    return;
  }
  char separator = '{';
  for (std::size_t column = 0; column < master.columns.size(); ++column) {
    if (other.empty() || image[column] != other[column]) {
      json += std::exchange(separator, ',');
      json += master.json_columns[column];
      appendJson(json, image[column]);
    }
  }
  json += '}';
}

}  // namespace

ChangeKind RecordChange::kind() const {
  if (before.empty()) {
    return ChangeKind::add;
  }
  return after.empty() ? ChangeKind::delete_ : ChangeKind::alter;
}

bool RecordChange::isChange() const {
  if (before.empty() || after.empty()) {
    return before.size() != after.size();
  }
  return !std::ranges::equal(before.first(master.columns.size()),
                             after.first(master.columns.size()));
}

void RecordChange::appendKey(std::string& json) const {
  const Image image = after.empty() ? before : after;
  if (master.key.size() == 1) {
    appendJson(json, image[master.key.front()]);
    return;
  }
  char separator = '[';
  for (const std::size_t column : master.key) {
    json += std::exchange(separator, ',');
    appendJson(json, image[column]);
  }
  json += ']';
}

// From a key's hash to its latest record. If two keys share a hash, a record may be listed twice,
// which is still true.
struct Changes::Index : boost::unordered_flat_map<std::size_t, std::size_t> {};

Changes::Changes() : index_(std::make_unique<Index>()) {}
Changes::~Changes() = default;

void Changes::clear() {
  // Clearing takes as long as the index once was large.
  if (records_.size() > few * few * few) {
    *index_ = {};
  } else if (records_.size() > few) {
    index_->clear();
  }
  records_.clear();
  values_.clear();
  text_.clear();
}

Changes::Record* Changes::find(const Master& master, Image image, std::size_t hash) {
  Record* record = nullptr;
  if (const auto found = index_->find(hash); found != index_->end()) {
    record = &records_[found->second];
  }
  for (std::size_t at = std::min(few, records_.size()); record == nullptr && at-- > 0;) {
    record = records_[at].hash == hash ? &records_[at] : nullptr;
  }
  const bool same = record != nullptr && record->master == &master &&
                    sameKey(master, image, Image(values_).subspan(record->before));
  return same ? record : nullptr;
}

void Changes::add(const Master& master, Image before, Image after) {
  if (!before.empty() && !after.empty() && !sameKey(master, before, after)) {
    add(master, before, {});
    add(master, {}, after);
    return;
  }
  const Image first = before.empty() ? after : before;
  const std::size_t hash = hashOfKey(master, first);
  Record* record = find(master, first, hash);
  if (record == nullptr) {
    if (records_.size() >= few) {
      (*index_)[hash] = records_.size();
    }
    // The before image holds the key, so it is kept even for a record that did not exist.
    const std::size_t start = values_.size();
    record = &records_.emplace_back(Record{&master, hash, start, !before.empty(), false});
    for (const Value value : first) {
      values_.push_back(text_.keep(value));
    }
    for (std::size_t column = 0; column < first.size(); ++column) {
      values_.push_back(values_[start + column]);
    }
  }
  record->exists = !after.empty();
  for (std::size_t column = 0; column < after.size(); ++column) {
    if (Value& kept = values_[record->before + after.size() + column]; kept != after[column]) {
      kept = text_.keep(after[column]);
    }
  }
}

RecordChange Changes::operator[](std::size_t index) const {
  const Record& record = records_[index];
  const std::size_t width = record.master->columns.size() + 1;
  return {*record.master, Image(values_).subspan(record.before, record.existed ? width : 0),
          Image(values_).subspan(record.before + width, record.exists ? width : 0)};
}

void Changes::appendAudit(std::string& json) const {
  json += '[';
  for (std::size_t index = 0; index < size(); ++index) {
    const RecordChange change = (*this)[index];
    if (!change.isChange()) {
      continue;
    }
    if (json.back() != '[') {
      json += ',';
    }
    (json += '[') += change.master.json_name;
    json += ',';
    change.appendKey(json);
    json.append(",\"").append(nameOf(change.kind())).append("\",");
    appendImage(json, change.master, change.before, change.after);
    json += ',';
    appendImage(json, change.master, change.after, change.before);
    json += ']';
  }
  json += ']';
}

}  // namespace daybook
