#pragma once

#include <QWidget>

#include <functional>

#include "models/site/engine_host.h"

namespace daybook::console {

using CreateFromSample = std::function<void(const protocol::SiteDraft& draft, const QString& folder,
                                            const QString& sample)>;

// Proposes a site for one of the user's CSV files. `sample` may be empty.
void askForSiteFromSample(QWidget* parent, Drafter drafter, const QString& sample,
                          CreateFromSample create);

}  // namespace daybook::console
