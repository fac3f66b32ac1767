#include "engine/posting/duplicates.h"

#include "engine/values/text.h"

namespace daybook {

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
