#pragma once

#include <functional>
#include <string>

#include "app/host/logbook.h"
#include "engine/programs/outside_program.h"

namespace daybook::host {

// Makes one call. It sets the ending, code, message and result, and prints to the logbook.
using Program = std::function<CallResult(Call&)>;

// The ending of a program that finished with this code.
Ending endingOfCode(int code);

// Loads the program and answers the engine's calls. Ends the process after one that fails, or when
// there are no more.
[[noreturn]] void work(const std::function<Program()>& load, Logbook& logbook);

}  // namespace daybook::host
