#pragma once

#include "app/ctl/invocation.h"
#include "engine/client/day_report.h"

// Business days, as a terminal shows them.
namespace daybook::ctl {

std::string describeFailures(const std::vector<protocol::CheckFailure>& failures);
// "2010-12-01 is complete: 143 transactions posted for 58,635.560."
std::string dayHeadline(const protocol::DayInfo& day);
// With its targets, what would stop its close, and the command that takes a failed close further.
std::string describeDay(Invocation& invocation, const protocol::DayInfo& day);
std::string describeReport(const std::vector<ReportTable>& tables);

}  // namespace daybook::ctl
