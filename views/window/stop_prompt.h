#pragma once

#include <QWidget>

#include "models/site/live_site.h"

namespace daybook::console {

// Says what stopping this window's engine means, and what is unsaved. `stay`, if given, is offered
// as the way to close the window and keep the engine.
void askBeforeStopping(QWidget* parent, const LiveSite& site, const QString& unsaved_work,
                       std::function<void()> stop, std::function<void()> stay);

}  // namespace daybook::console
