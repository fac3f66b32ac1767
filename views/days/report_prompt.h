#pragma once

#include "views/shell/shell.h"

namespace daybook::console {

// Fetches a day's report and shows it, to be printed or saved as PDF or CSV.
void openDayReport(Shell& shell, Date date);

}  // namespace daybook::console
