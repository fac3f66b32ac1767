#pragma once

#include "engine/protocol/transactions.h"

// The parts of a transaction, as tables.
namespace daybook::ctl {

// A row for each line, and a column for each field.
std::string describeData(const protocol::RawJson& data);
// A row for each field that changed.
std::string describeAudit(const std::vector<protocol::AuditEntry>& audit);

}  // namespace daybook::ctl
