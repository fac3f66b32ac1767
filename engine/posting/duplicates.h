#pragma once

#include "engine/keys/key_record.h"
#include "engine/posting/batch.h"

namespace daybook {

// Throws a conflict unless the transaction is the one that was first sent under its key.
void checkDuplicate(const KeyEntry& first, const Transaction& again);

}  // namespace daybook
