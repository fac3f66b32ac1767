#include "engine/keys/key_record.h"

#include <boost/endian/arithmetic.hpp>
#include <sqlite3.h>
#include <xxhash.h>

#include <cstring>

namespace daybook {

struct KeyRecord::Head {
  boost::endian::little_uint24_t name_bytes;
  boost::endian::little_int48_t id;
  boost::endian::little_int48_t position;
  boost::endian::little_int64_t digest;
  boost::endian::little_int24_t day;

  static Head of(std::string_view bytes) {
    static_assert(sizeof(Head) == head_bytes);
    if (bytes.size() < head_bytes) {
      throw SqlError(SQLITE_CORRUPT, {});
    }
    Head head;
    std::memcpy(&head, bytes.data(), head_bytes);
    return head;
  }
};

void KeyName::spellInto(std::string& name) const {
  name.assign(key.size() + type.size() + origin.size() + 2, '\0');
  key.copy(name.data(), key.size());
  type.copy(name.data() + key.size() + 1, type.size());
  origin.copy(name.data() + name.size() - origin.size(), origin.size());
}

void KeyRecord::append(std::string& records, std::string_view name, const KeyEntry& entry) {
  const Head head{static_cast<std::uint32_t>(name.size()), number(entry.id), number(entry.position),
                  entry.digest,
                  static_cast<std::int32_t>(entry.own_date.day().time_since_epoch().count())};
  if (head.name_bytes != name.size()) {
    fail(ErrorCode::too_large, "a transaction's origin is too long");
  }
  records.append(reinterpret_cast<const char*>(&head), head_bytes).append(name);
}

KeyRecord KeyRecord::take(std::string_view& records) {
  const std::size_t size = head_bytes + Head::of(records).name_bytes;
  if (size > records.size()) {
    throw SqlError(SQLITE_CORRUPT, {});
  }
  const KeyRecord first(records.substr(0, size));
  records.remove_prefix(size);
  return first;
}

KeyEntry KeyRecord::entry() const {
  const Head head = Head::of(bytes_);
  return {ItemId{head.id.value()}, head.digest,
          Date(std::chrono::sys_days(std::chrono::days(head.day.value()))),
          LogPosition{head.position.value()}};
}

std::uint64_t hashOfName(std::string_view name) {
  return XXH3_64bits(name.data(), name.size());
}

}  // namespace daybook
