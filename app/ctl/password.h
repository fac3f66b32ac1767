#pragma once

#include <string>

namespace daybook::ctl {

// From standard input, since anybody can see a process's arguments. A terminal is asked twice.
std::string readPassword();

}  // namespace daybook::ctl
