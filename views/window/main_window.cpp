#include "views/window/main_window.h"

#include <QCloseEvent>
#include <QScreen>

#include "views/help/help_commands.h"
#include "views/theme/icons.h"
#include "views/window/appearance_commands.h"
#include "views/window/site_commands.h"

namespace daybook::console {

MainWindow::MainWindow(EngineHost& host, Preferences& preferences)
    : preferences_(preferences), commands_(*menuBar()) {
  addAppearanceCommands(commands_, preferences, this);
  workspace_ = std::make_unique<Workspace>(host, commands_, preferences);
  addSiteCommands(commands_, *workspace_);
  addHelpCommands(commands_, this, [this] {
    return shell() != nullptr ? std::optional(shell()->currentPage()) : std::nullopt;
  });
  commands_.refresh();

  setCentralWidget(workspace_.get());
  setWindowIcon(applicationIcon());
  setWindowTitle(tr("Daybook"));
  setMinimumSize(1024, 620);
  if (!restoreGeometry(preferences.value("window").toByteArray())) {
    resize(QSize(1366, 768).boundedTo(screen()->availableSize()));
  }

  connect(workspace_.get(), &Workspace::siteChanged, this, &QWidget::setWindowTitle);
  connect(workspace_.get(), &Workspace::alarmsChanged, &tray_, &Tray::showAlarms);
}

MainWindow::~MainWindow() {
  hide();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  preferences_.set("window", saveGeometry());
  if (workspace_->leavingNeedsConsent()) {
    event->ignore();
    workspace_->confirmLeaving(
        [this] {
          workspace_->leave();
          // Not from here: Qt ignores a close that is asked for within a close.
          QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        },
        [this] { tray_.putWindowAway(); });
  }
}

}  // namespace daybook::console
