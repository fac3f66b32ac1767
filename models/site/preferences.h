#pragma once

#include <QVariantMap>

#include "models/site/workers.h"

namespace daybook::console {

// What the console remembers between runs. It is read once, before there is a window, and written
// in the background.
class Preferences {
 public:
  explicit Preferences(QString file);

  QVariant value(const QString& name) const { return values_.value(name); }
  void set(const QString& name, const QVariant& value);

 private:
  QString file_;
  QVariantMap values_;
  Workers writer_{1};
};

}  // namespace daybook::console
