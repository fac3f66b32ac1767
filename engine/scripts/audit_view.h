#pragma once

#include "engine/definitions/definitions.h"
#include "engine/protocol/transactions.h"

namespace daybook {

// A stored audit trail as users see it, with money as strings.
std::vector<protocol::AuditEntry> auditEntries(std::string_view stored,
                                               const Definitions& definitions);

}  // namespace daybook
