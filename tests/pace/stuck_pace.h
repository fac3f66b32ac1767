#pragma once

#include "views/window/main_window.h"

namespace daybook::console {

// Makes `count` invoices of the window's site stuck, then times the Stuck page's opening and a
// retry of them all. Throws if the page or the books are wrong.
void measureStuck(MainWindow& window, const std::filesystem::path& site, std::int64_t count);

}  // namespace daybook::console
