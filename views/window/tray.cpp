#include "views/window/tray.h"

#include <QApplication>
#include <QMenu>

#include "views/theme/icons.h"

namespace daybook::console {

QSystemTrayIcon* Tray::icon() {
  if (icon_ == nullptr && QSystemTrayIcon::isSystemTrayAvailable()) {
    icon_ = new QSystemTrayIcon(applicationIcon(), this);
    auto* menu = new QMenu(&window_);
    menu->addAction(tr("&Show Daybook"), this, &Tray::bringWindowBack);
    menu->addAction(tr("&Quit…"), this, [this] {
      bringWindowBack();
      window_.close();
    });
    icon_->setContextMenu(menu);
    icon_->setToolTip(tr("Daybook is running"));
    connect(icon_, &QSystemTrayIcon::messageClicked, this, &Tray::bringWindowBack);
    connect(icon_, &QSystemTrayIcon::activated, this,
            [this](QSystemTrayIcon::ActivationReason reason) {
              if (reason != QSystemTrayIcon::Context) {
                bringWindowBack();
              }
            });
  }
  return icon_;
}

void Tray::putWindowAway() {
  if (icon() == nullptr) {
    window_.showMinimized();
    return;
  }
  QApplication::setQuitOnLastWindowClosed(false);
  icon_->show();
  window_.hide();
}

void Tray::bringWindowBack() {
  window_.setWindowState(window_.windowState() & ~Qt::WindowMinimized);
  window_.show();
  window_.raise();
  window_.activateWindow();
  icon_->setVisible(alarmed_);
  QApplication::setQuitOnLastWindowClosed(true);
}

void Tray::showAlarms(Tone tone, const QString& worst, const QStringList& news) {
  alarmed_ = tone != Tone::plain;
  if (!news.isEmpty()) {
    QApplication::alert(&window_);
  }
  if ((alarmed_ ? icon() : icon_) == nullptr) {
    return;
  }
  // Some desktops read markup in these and some do not, so no escape suits them all.
  const auto inert = [](QString text) { return text.replace('<', u'‹').replace('&', u'＆'); };
  icon_->setIcon(applicationIcon(tone));
  icon_->setToolTip(alarmed_ ? inert(worst) : tr("Daybook is running"));
  icon_->setVisible(alarmed_ || window_.isHidden());
  if (!news.isEmpty() && !window_.isActiveWindow()) {
    icon_->showMessage(inert(window_.windowTitle()), inert(news.mid(0, 3).join('\n')),
                       icon_->icon());
  }
}

}  // namespace daybook::console
