#pragma once

#include "engine/polling/received_changes.h"
#include "engine/polling/received_transactions.h"

namespace daybook::polling {

// Adds the operations that show and resolve what came from another site and is stuck.
void serveConflicts(Operations& operations, Queues& queues, ReceivedChanges& changes,
                    ReceivedTransactions& transactions);

}  // namespace daybook::polling
