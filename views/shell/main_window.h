#pragma once

#include <QMainWindow>

#include "models/site_opener.h"
#include "views/shell/shell.h"

class QSystemTrayIcon;

namespace daybook::console {

class WelcomePage;

// Shows the Welcome page, or the shell of one open site. It knows nothing of the pages.
class MainWindow : public QMainWindow {
  Q_DECLARE_TR_FUNCTIONS(MainWindow)

 public:
  MainWindow(EngineHost& host, Preferences& preferences);
  // Waits for an embedded engine to stop.
  ~MainWindow() override;

  void openSite(const QString& folder);
  void openDemo();
  // Asks who is connecting, and for the URL if that is empty.
  void connectTo(const QString& url);
  // Null while no site is open.
  Shell* shell() const { return shell_.get(); }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void addSiteCommands();
  void newSite();
  void newSiteFrom(const QString& sample);
  void restore();
  void enter(const ReachedSite& reached);
  void leave();
  bool embedsEngine() const;
  // Runs `then` once the user has agreed to stop the engine, or at once if none would stop.
  void confirmLeaving(std::function<void()> then, bool offer_to_stay = false);
  void stayInTray();
  // Null if the desktop has no tray.
  QSystemTrayIcon* tray();
  void showAlarms(Tone tone, const QString& worst, const QStringList& news);

  Preferences& preferences_;
  SiteOpener opener_;
  Commands commands_;
  QStackedWidget* stack_ = new QStackedWidget;
  WelcomePage* welcome_;
  // The file from which the site that is opening was made.
  QString sample_;
  // Of the site that is open, or that was asked for last.
  QString folder_;
  QSystemTrayIcon* tray_ = nullptr;
  bool alarmed_ = false;
  std::unique_ptr<LiveSite> site_;
  std::unique_ptr<Shell> shell_;
};

}  // namespace daybook::console
