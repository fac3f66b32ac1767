#pragma once

#include <QCoreApplication>
#include <QSystemTrayIcon>
#include <QWidget>

#include "models/icon.h"

namespace daybook::console {

// A window's icon in the desktop's tray. It shows while the window is put away there, or while an
// alarm is unacknowledged.
class Tray : public QObject {
  Q_DECLARE_TR_FUNCTIONS(Tray)

 public:
  explicit Tray(QWidget& window) : window_(window) {}

  // Where the desktop has no tray, this minimises the window.
  void putWindowAway();
  // `news` are told in a notification, unless the window is in front.
  void showAlarms(Tone tone, const QString& worst, const QStringList& news);

 private:
  // Null if the desktop has no tray.
  QSystemTrayIcon* icon();
  void bringWindowBack();

  QWidget& window_;
  QSystemTrayIcon* icon_ = nullptr;
  bool alarmed_ = false;
};

}  // namespace daybook::console
