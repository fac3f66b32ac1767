#pragma once

#include <string>

#include "app/host/worker.h"

namespace daybook::host {

// `printed` is the pipe behind this process's standard output and error. Throws if the library
// cannot be loaded or has no VA_Main.
Program loadLibrary(const std::string& file, int printed, Logbook& logbook);

}  // namespace daybook::host
