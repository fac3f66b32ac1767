#pragma once

#include "engine/protocol/jobs.h"
#include "views/shell/shell.h"

namespace daybook::console {

// Asks which program to run, with what and when. `like` fills the form.
void askToRunJob(Shell& shell, const protocol::RunJob& like);

}  // namespace daybook::console
