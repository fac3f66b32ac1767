#pragma once

#include "engine/protocol/stuck.h"
#include "views/shell/shell.h"

namespace daybook::console {

// Edit and Retry. The form starts with the values of `first`, and each field that the user changes
// is changed in all the items.
void askToEdit(Shell& shell, const protocol::StuckDetail& first, const std::vector<ItemId>& ids,
               const QString& name, std::function<void(const protocol::Mended&)> done);

}  // namespace daybook::console
