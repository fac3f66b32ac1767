#pragma once

#include "engine/store/database.h"

namespace daybook {

// What tells a transaction from all others.
struct KeyName {
  std::string_view origin;
  std::string_view type;
  std::string_view key;

  // The key comes first, so that a search by its start finds every type and origin.
  void spellInto(std::string& name) const;
};

// What is kept under a name, for ever.
struct KeyEntry {
  ItemId id{};
  // Of the values first sent.
  std::int64_t digest = 0;
  Date own_date;
  // Zero while the transaction is an item.
  LogPosition position{};
};

// A spelt name and its entry, as they are stored. It owns none of its bytes.
class KeyRecord {
 public:
  static void append(std::string& records, std::string_view name, const KeyEntry& entry);
  // Removes the first of them. Throws if they are cut short.
  static KeyRecord take(std::string_view& records);

  std::string_view bytes() const { return bytes_; }
  std::string_view name() const { return bytes_.substr(head_bytes); }
  KeyEntry entry() const;

 private:
  struct Head;
  static constexpr std::size_t head_bytes = 26;

  explicit KeyRecord(std::string_view bytes) : bytes_(bytes) {}

  std::string_view bytes_;
};

std::uint64_t hashOfName(std::string_view name);

}  // namespace daybook
