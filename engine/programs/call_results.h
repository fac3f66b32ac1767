#pragma once

#include <string>
#include <vector>

#include "engine/definitions/program.h"
#include "engine/loop/event_loop.h"
#include "engine/programs/host_wire.h"
#include "engine/programs/outside_program.h"

// What every kind of outside program does alike.
namespace daybook {

// The call's own time-out, or else its program's.
Duration timeoutOf(const Call& call, const ProgramDefinition& program);

// Makes what a program said fit to be stored: UTF-8, within the limits, and the message on one
// line.
CallResult storable(CallResult raw);

// The same for a host's answer, which a user's library may have overwritten.
CallResult resultOf(const host_wire::Answer& answer);

CallResult cannotStart(std::string why);

// Calls `done` on the loop.
void deliver(EventLoop& loop, OutsideProgram::OnResults done, std::vector<CallResult> results);

}  // namespace daybook
