#pragma once

#include <QMainWindow>

#include "views/window/tray.h"
#include "views/window/workspace.h"

namespace daybook::console {

// Joins the menus, the workspace and the tray. It knows nothing of sites or pages.
class MainWindow : public QMainWindow {
  Q_DECLARE_TR_FUNCTIONS(MainWindow)

 public:
  MainWindow(EngineHost& host, Preferences& preferences);
  // Waits for an embedded engine to stop.
  ~MainWindow() override;

  void openSite(const QString& folder) { workspace_->openSite(folder); }
  void openDemo() { workspace_->openDemo(); }
  void connectTo(const QString& url) { workspace_->connectTo(url); }
  // Null while no site is open.
  Shell* shell() const { return workspace_->shell(); }

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  Preferences& preferences_;
  Commands commands_;
  Tray tray_{*this};
  // It uses the commands, so it goes before they do.
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace daybook::console
