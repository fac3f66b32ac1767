#pragma once

#include <QWidget>

#include <functional>

#include "models/site/engine_host.h"

namespace daybook::console {

using CreateSite = std::function<void(const std::string& template_name, const QString& folder)>;

void askForNewSite(QWidget* parent, const std::vector<TemplateChoice>& templates,
                   CreateSite create);

}  // namespace daybook::console
