#pragma once

#include "views/overview/overview_page.h"

namespace daybook::console {

// The Business day page, whose subject is a date, and the Business Day menu.
void addBusinessDay(Shell& shell, OverviewPage& overview);

}  // namespace daybook::console
