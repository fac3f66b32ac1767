#pragma once

#include <string>
#include <vector>

#include "app/host/worker.h"

namespace daybook::host {

// `command` is the file, then its own arguments.
Program prepareExecutable(const std::vector<std::string>& command, Logbook& logbook);

}  // namespace daybook::host
