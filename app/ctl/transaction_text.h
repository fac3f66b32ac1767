#pragma once

#include "app/ctl/invocation.h"
#include "engine/protocol/transactions.h"

// The parts of a transaction, as tables.
namespace daybook::ctl {

// A row for each line, and a column for each field.
std::string describeData(const protocol::RawJson& data);
// A row for each field that changed.
std::string describeAudit(const std::vector<protocol::AuditEntry>& audit);
// A row for each step, with what its call printed below it.
std::string describeTimeline(Invocation& invocation,
                             const std::vector<protocol::TimelineStep>& steps);

}  // namespace daybook::ctl
