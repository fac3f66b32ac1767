#include "engine/posting/keys.h"

#include "engine/values/text.h"

namespace daybook {

std::optional<KeyEntry> findKey(Database& db, std::string_view origin, std::string_view type,
                                std::string_view key) {
  Rows row = db.query(
      "SELECT id, digest, own_date, position FROM daybook_keys WHERE (key, type, origin) = (?, ?, "
      "?)",
      key, type, origin);
  if (!row.next()) {
    return std::nullopt;
  }
  KeyEntry entry;
  row.into(entry.id, entry.digest, entry.own_date, entry.position);
  return entry;
}

void checkDuplicate(const KeyEntry& first, const Transaction& again) {
  if (first.digest != again.digest) {
    fail(ErrorCode::conflict, "{} {} was sent before with other values", again.type->name,
         cited(again.key));
  }
  if (again.date && again.date != first.own_date) {
    fail(ErrorCode::conflict, "{} {} was sent before with the date {}, not {}", again.type->name,
         cited(again.key), first.own_date.text(), again.date->text());
  }
}

}  // namespace daybook
