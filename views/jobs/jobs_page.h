#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// The Jobs page, whose subject is a job's id, and the Jobs menu.
void addJobs(Shell& shell);

}  // namespace daybook::console
