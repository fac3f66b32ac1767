#pragma once

#include "engine/protocol/dispatch.h"
#include "views/shell/shell.h"

namespace daybook::console {

// Raises one of the events by hand.
void askForTestEvent(Shell& shell, const std::vector<protocol::EventInfo>& events,
                     const QString& suggested, const std::function<void()>& sent);

}  // namespace daybook::console
