#include "views/shell/main_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QSystemTrayIcon>

#include "models/strings.h"
#include "views/access/connect_prompt.h"
#include "views/backup/backup_prompts.h"
#include "views/features.h"
#include "views/shell/general_commands.h"
#include "views/shell/stop_prompt.h"
#include "views/theme/icons.h"
#include "views/welcome/new_site_prompt.h"
#include "views/welcome/sample_prompt.h"
#include "views/welcome/welcome_page.h"

namespace daybook::console {
namespace {

QStringList filesIn(const QMimeData& dragged) {
  QStringList paths;
  for (const QUrl& url : dragged.urls()) {
    if (url.isLocalFile()) {
      paths << url.toLocalFile();
    }
  }
  return paths;
}

}  // namespace

MainWindow::MainWindow(EngineHost& host, Preferences& preferences)
    : preferences_(preferences), opener_(host), commands_(*menuBar()) {
  addAppearanceCommands(commands_, preferences, this);
  addHelpCommands(commands_, this);
  welcome_ = new WelcomePage(preferences, {.open =
                                               [this](const QString& place) {
                                                 place.startsWith('/') ? openSite(place)
                                                                       : connectTo(place);
                                               },
                                           .cancel = [this] { leave(); }});
  addSiteCommands();
  stack_->addWidget(welcome_);
  setCentralWidget(stack_);
  setWindowIcon(applicationIcon());
  setWindowTitle(tr("Daybook"));
  setAcceptDrops(true);
  setMinimumSize(1024, 620);
  if (!restoreGeometry(preferences.value("window").toByteArray())) {
    resize(QSize(1366, 768).boundedTo(screen()->availableSize()));
  }
  connect(&opener_, &SiteOpener::opened, this, &MainWindow::enter);
  connect(&opener_, &SiteOpener::failed, welcome_, &WelcomePage::showFailure);
  connect(&opener_, &SiteOpener::restored, this,
          [this](const protocol::Restored& outcome) { tellOfRestore(this, outcome); });
  commands_.refresh();
}

MainWindow::~MainWindow() {
  hide();
}

void MainWindow::addSiteCommands() {
  const auto choose_site = [this] {
    choosePath(this, tr("Open a Site's Folder"), PathKind::folder, [this](const QString& folder) {
      confirmLeaving([this, folder] { openSite(folder); });
    });
  };
  welcome_->addStart(
      commands_.add(this, {.id = "site.new",
                           .text = tr("&New Site…"),
                           .icon = Icon::plus_lg,
                           .shortcut = QKeySequence::New,
                           .summary = tr("Start from a template, in a folder of your choice"),
                           .run = [this] { newSite(); }}));
  welcome_->addStart(
      commands_.add(this, {.id = "site.from_file",
                           .text = tr("New Site from a &File…"),
                           .icon = Icon::file_earmark_spreadsheet,
                           .summary = tr("Have a site made to fit your own CSV export"),
                           .run = [this] { newSiteFrom({}); }}));
  welcome_->addStart(
      commands_.add(this, {.id = "site.open",
                           .text = tr("&Open Site…"),
                           .icon = Icon::folder2_open,
                           .shortcut = QKeySequence::Open,
                           .summary = tr("Run a site's engine, or attach to the one that runs"),
                           .run = choose_site}));
  welcome_->addStart(
      commands_.add(this, {.id = "site.connect",
                           .text = tr("Conn&ect…"),
                           .icon = Icon::hdd_network,
                           .summary = tr("Sign in to a site that runs on another machine"),
                           .run = [this] { connectTo({}); }}));
  welcome_->addStart(
      commands_.add(this, {.id = "site.demo",
                           .text = tr("Try the &Demo"),
                           .icon = Icon::shop,
                           .summary = tr("A busy shop, with some trouble to mend. Nothing is kept"),
                           .run = [this] { confirmLeaving([this] { openDemo(); }); }}));
  commands_.add(this, {.id = "site.restore",
                       .group = 2,
                       .text = tr("&Restore…"),
                       .summary = tr("Put a backup in place of a site's database"),
                       .obstacle = [this] { return obstacleToRestore(site_.get()); },
                       .run = [this] { restore(); }});
  commands_.add(this, {.id = "site.close",
                       .group = 3,
                       .text = tr("&Close Site"),
                       .shortcut = tr("Ctrl+W"),
                       .summary = tr("Go back to the Welcome page"),
                       .obstacle = [this] { return site_ ? QString() : tr("No site is open"); },
                       .run = [this] { confirmLeaving([this] { leave(); }); }});
  commands_.add(this, {.id = "site.quit",
                       .group = 3,
                       .text = tr("&Quit"),
                       .shortcut = tr("Ctrl+Q"),
                       .summary = tr("Close this window"),
                       .run = [this] { close(); }});
}

void MainWindow::openSite(const QString& folder) {
  leave();
  folder_ = folder;
  welcome_->showOpening(tr("Opening %1…").arg(folder));
  opener_.open(toPath(folder));
}

void MainWindow::connectTo(const QString& url) {
  askToConnect(this, preferences_, url, [this](const ReachedSite& reached) {
    confirmLeaving([this, reached] {
      leave();
      enter(reached);
    });
  });
}

void MainWindow::openDemo() {
  leave();
  welcome_->showOpening(tr("Setting up the demo shop…"));
  opener_.openDemo();
}

void MainWindow::newSite() {
  askForNewSite(this, opener_.templates(), [this](const std::string& name, const QString& folder) {
    confirmLeaving([this, name, folder] {
      leave();
      welcome_->showOpening(tr("Creating a site in %1…").arg(folder));
      opener_.create(name, toPath(folder));
    });
  });
}

void MainWindow::newSiteFrom(const QString& sample) {
  const auto create = [this](const protocol::SiteDraft& draft, const QString& folder,
                             const QString& chosen) {
    confirmLeaving([this, draft, folder, chosen] {
      leave();
      folder_ = folder;
      sample_ = chosen;
      welcome_->showOpening(tr("Creating a site in %1…").arg(folder));
      opener_.create(draft, toPath(folder));
    });
  };
  askForSiteFromSample(this, opener_.drafter(), sample, create);
}

// Always as a copy: after a move, the file manager would delete the file.
void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!filesIn(*event->mimeData()).isEmpty()) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
  }
}

void MainWindow::dropEvent(QDropEvent* event) {
  const QStringList paths = filesIn(*event->mimeData());
  if (paths.isEmpty()) {
    return;
  }
  event->setDropAction(Qt::CopyAction);
  event->accept();
  if (shell_) {
    Q_EMIT shell_->filesOffered(paths);
  } else {
    newSiteFrom(paths.front());
  }
}

void MainWindow::restore() {
  askToRestore(this, site_.get(), folder_, [this](const QString& folder, const QString& backup) {
    leave();
    folder_ = folder;
    welcome_->showOpening(tr("Restoring %1…").arg(folder));
    opener_.restore(toPath(folder), toPath(backup));
  });
}

void MainWindow::enter(const ReachedSite& reached) {
  site_ = std::make_unique<LiveSite>(reached);
  shell_ = std::make_unique<Shell>(*site_, commands_, preferences_);
  connect(shell_.get(), &Shell::alarmsChanged, this, &MainWindow::showAlarms);
  addFeatures(*shell_);
  stack_->addWidget(shell_.get());
  stack_->setCurrentWidget(shell_.get());
  shell_->start();

  const QString folder = site_->address();
  const QString name = toQt(site_->info().name);
  setWindowTitle(tr("%1 – Daybook").arg(name));
  if (reached.place.hosting != Hosting::demo) {
    welcome_->remember(name, folder);
  }
  // Queued, because reopening destroys the button that asks for it.
  connect(
      shell_.get(), &Shell::reopenWanted, this, [this, folder] { openSite(folder); },
      Qt::QueuedConnection);
  connect(shell_.get(), &Shell::leaveWanted, this, &MainWindow::leave, Qt::QueuedConnection);
  if (!sample_.isEmpty()) {
    Q_EMIT shell_->filesOffered({std::exchange(sample_, {})});
  }
}

void MainWindow::leave() {
  sample_.clear();
  stack_->setCurrentWidget(welcome_);
  shell_.reset();
  showAlarms(Tone::plain, {}, {});
  site_.reset();
  opener_.close();
  welcome_->showChoices();
  setWindowTitle(tr("Daybook"));
  commands_.refresh();
}

bool MainWindow::embedsEngine() const {
  return site_ &&
         (site_->place().hosting == Hosting::embedded || site_->place().hosting == Hosting::demo);
}

void MainWindow::confirmLeaving(std::function<void()> then, bool offer_to_stay) {
  if (!embedsEngine()) {
    then();
    return;
  }
  askBeforeStopping(this, *site_, std::move(then),
                    offer_to_stay ? [this] { stayInTray(); } : std::function<void()>());
}

void MainWindow::closeEvent(QCloseEvent* event) {
  preferences_.set("window", saveGeometry());
  if (embedsEngine()) {
    event->ignore();
    confirmLeaving(
        [this] {
          leave();
          // Not from here: Qt ignores a close that is asked for within a close.
          QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
        },
        true);
  }
}

QSystemTrayIcon* MainWindow::tray() {
  if (tray_ == nullptr && QSystemTrayIcon::isSystemTrayAvailable()) {
    tray_ = new QSystemTrayIcon(windowIcon(), this);
    const auto come_back = [this] {
      show();
      activateWindow();
      tray_->setVisible(alarmed_);
      QApplication::setQuitOnLastWindowClosed(true);
    };
    auto* menu = new QMenu(this);
    menu->addAction(tr("&Show Daybook"), this, come_back);
    menu->addAction(tr("&Quit…"), this, [this, come_back] {
      come_back();
      close();
    });
    tray_->setContextMenu(menu);
    tray_->setToolTip(tr("Daybook is running"));
    connect(tray_, &QSystemTrayIcon::messageClicked, this, come_back);
    connect(tray_, &QSystemTrayIcon::activated, this,
            [come_back](QSystemTrayIcon::ActivationReason reason) {
              if (reason != QSystemTrayIcon::Context) {
                come_back();
              }
            });
  }
  return tray_;
}

void MainWindow::showAlarms(Tone tone, const QString& worst, const QStringList& news) {
  alarmed_ = tone != Tone::plain;
  if (!news.isEmpty()) {
    QApplication::alert(this);
  }
  if ((alarmed_ ? tray() : tray_) == nullptr) {
    return;
  }
  // Some desktops read markup in these and some do not, so no escape suits them all.
  const auto inert = [](QString text) { return text.replace('<', u'‹').replace('&', u'＆'); };
  tray_->setIcon(alarmed_ ? iconFor(alarmIcon(tone), tone) : windowIcon());
  tray_->setToolTip(alarmed_ ? inert(worst) : tr("Daybook is running"));
  tray_->setVisible(alarmed_ || isHidden());
  if (!news.isEmpty() && !isActiveWindow()) {
    tray_->showMessage(inert(windowTitle()), inert(news.mid(0, 3).join('\n')),
                       tone == Tone::danger ? QSystemTrayIcon::Critical : QSystemTrayIcon::Warning);
  }
}

void MainWindow::stayInTray() {
  if (tray() == nullptr) {
    showMinimized();
    return;
  }
  QApplication::setQuitOnLastWindowClosed(false);
  tray_->show();
  hide();
}

}  // namespace daybook::console
