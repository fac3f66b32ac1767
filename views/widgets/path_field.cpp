#include "views/widgets/path_field.h"

#include <QDir>

#include "views/widgets/layouts.h"

namespace daybook::console {

PathField::PathField(const QString& name, PathKind kind, const QString& filter) {
  editor_->setAccessibleName(name);
  const auto choose = [this, name, kind, filter] {
    choosePath(
        this, name, kind, [this](const QString& path) { setPath(path); }, filter);
  };
  setLayout(across({{editor_, 1}, button(tr("Choose…"), choose)}));
  setFocusProxy(editor_);
}

QString PathField::path() const {
  const QString typed = editor_->text().trimmed();
  return typed == "~" || typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed;
}

}  // namespace daybook::console
