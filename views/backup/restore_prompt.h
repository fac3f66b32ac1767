#pragma once

#include <QWidget>

#include "models/site/live_site.h"

namespace daybook::console {

// A restore outlasts the open site, if there is one, so the window itself offers it.
QString obstacleToRestore(const LiveSite* site);
void askToRestore(QWidget* parent, const LiveSite* site, const QString& last_folder,
                  std::function<void(const QString& folder, const QString& backup)> restore);
void tellOfRestore(QWidget* parent, const protocol::Restored& outcome);

}  // namespace daybook::console
