#pragma once

#include <QWidget>

#include "models/site/live_site.h"
#include "models/site/preferences.h"

namespace daybook::console {

// Asks for a site's address, a name and a password. The password goes only to a server whose
// certificate an authority vouches for, or whose fingerprint the user has confirmed.
void askToConnect(QWidget* parent, Preferences& preferences, const QString& url,
                  std::function<void(const ReachedSite&)> connected);

}  // namespace daybook::console
