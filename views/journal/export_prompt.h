#pragma once

#include "engine/client/book_export.h"
#include "views/shell/shell.h"

namespace daybook::console {

// Asks for a span of days and a file, and writes that part of the book as CSV.
void askToExport(Shell& shell, protocol::Book book);

}  // namespace daybook::console
