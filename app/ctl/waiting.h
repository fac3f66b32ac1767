#pragma once

#include "app/ctl/invocation.h"
#include "engine/protocol/status.h"

// For the commands that queue work, or wait for it.
namespace daybook::ctl {

// Waits until nothing more can run, with progress on a terminal. The site must have been reached
// with monitors. Ctrl+C and a fault of the store are Errors.
Answer<protocol::Status> drainSite(Invocation& invocation);

// Lines that say why the site's waiting transactions cannot post, one for each queue.
std::string whyWorkWaits(Invocation& invocation);

// A line to end a report with if queued work has no engine to post it, or nothing.
std::string noEngineNote(Invocation& invocation);

}  // namespace daybook::ctl
