#include "models/site/preferences.h"

#include <QSettings>

namespace daybook::console {

Preferences::Preferences(QString file) : file_(std::move(file)) {
  const QSettings stored(file_, QSettings::IniFormat);
  for (const QString& name : stored.allKeys()) {
    values_.insert(name, stored.value(name));
  }
}

void Preferences::set(const QString& name, const QVariant& value) {
  if (values_.value(name) == value) {
    return;
  }
  values_.insert(name, value);
  writer_.run(
      [file = file_, name, value] { QSettings(file, QSettings::IniFormat).setValue(name, value); });
}

}  // namespace daybook::console
