#include "views/window/workspace.h"

#include <QDropEvent>
#include <QMimeData>

#include "models/strings.h"
#include "views/access/connect_prompt.h"
#include "views/backup/restore_prompt.h"
#include "views/features.h"
#include "views/welcome/new_site_prompt.h"
#include "views/welcome/sample_prompt.h"
#include "views/widgets/prompt.h"
#include "views/window/stop_prompt.h"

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

Workspace::Workspace(EngineHost& host, Commands& commands, Preferences& preferences)
    : commands_(commands), preferences_(preferences), opener_(host) {
  const auto reopen = [this](const QString& place) {
    place.startsWith('/') ? openSite(place) : connectTo(place);
  };
  welcome_ = new WelcomePage(preferences, {.open = reopen, .cancel = [this] { leave(); }});
  addWidget(welcome_);
  setAcceptDrops(true);

  connect(&opener_, &SiteOpener::opened, this, &Workspace::enter);
  connect(&opener_, &SiteOpener::failed, welcome_, &WelcomePage::showFailure);
  connect(&opener_, &SiteOpener::restored, this,
          [this](const protocol::Restored& outcome) { tellOfRestore(this, outcome); });
}

Workspace::~Workspace() = default;

void Workspace::beginOpening(const QString& folder, const QString& activity) {
  leave();
  folder_ = folder;
  welcome_->showOpening(activity);
}

void Workspace::openSite(const QString& folder) {
  beginOpening(folder, tr("Opening %1…").arg(folder));
  opener_.open(toPath(folder));
}

void Workspace::connectTo(const QString& url) {
  askToConnect(this, preferences_, url, [this](const ReachedSite& reached) {
    confirmLeaving([this, reached] {
      leave();
      enter(reached);
    });
  });
}

void Workspace::openDemo() {
  beginOpening({}, tr("Setting up the demo shop…"));
  opener_.openDemo();
}

void Workspace::newSite() {
  askForNewSite(this, opener_.templates(), [this](const std::string& name, const QString& folder) {
    confirmLeaving([this, name, folder] {
      beginOpening(folder, tr("Creating a site in %1…").arg(folder));
      opener_.create(name, toPath(folder));
    });
  });
}

void Workspace::newSiteFrom(const QString& sample) {
  const auto create = [this](const protocol::SiteDraft& draft, const QString& folder,
                             const QString& chosen) {
    confirmLeaving([this, draft, folder, chosen] {
      beginOpening(folder, tr("Creating a site in %1…").arg(folder));
      sample_ = chosen;
      opener_.create(draft, toPath(folder));
    });
  };
  askForSiteFromSample(this, opener_.drafter(), sample, create);
}

void Workspace::restore() {
  askToRestore(this, site_.get(), folder_, [this](const QString& folder, const QString& backup) {
    beginOpening(folder, tr("Restoring %1…").arg(folder));
    opener_.restore(toPath(folder), toPath(backup));
  });
}

void Workspace::enter(const ReachedSite& reached) {
  site_ = std::make_unique<LiveSite>(reached);
  shell_ = std::make_unique<Shell>(*site_, commands_, preferences_);
  connect(shell_.get(), &Shell::alarmsChanged, this, &Workspace::alarmsChanged);
  addFeatures(*shell_);
  addWidget(shell_.get());
  setCurrentWidget(shell_.get());
  shell_->start();

  const QString folder = site_->address();
  const QString name = toQt(site_->info().name);
  Q_EMIT siteChanged(tr("%1 – Daybook").arg(name));
  if (reached.place.hosting != Hosting::demo) {
    welcome_->remember(name, folder);
  }
  // Queued, because reopening destroys the button that asks for it.
  connect(
      shell_.get(), &Shell::reopenWanted, this, [this, folder] { openSite(folder); },
      Qt::QueuedConnection);
  connect(shell_.get(), &Shell::leaveWanted, this, &Workspace::leave, Qt::QueuedConnection);
  if (!sample_.isEmpty()) {
    Q_EMIT shell_->filesOffered({std::exchange(sample_, {})});
  }
}

void Workspace::leave() {
  sample_.clear();
  setCurrentWidget(welcome_);
  shell_.reset();
  Q_EMIT alarmsChanged(Tone::plain, {}, {});
  site_.reset();
  opener_.close();
  welcome_->showChoices();
  Q_EMIT siteChanged(tr("Daybook"));
  commands_.refresh();
}

bool Workspace::embedsEngine() const {
  return site_ &&
         (site_->place().hosting == Hosting::embedded || site_->place().hosting == Hosting::demo);
}

bool Workspace::leavingNeedsConsent() const {
  return embedsEngine() || (shell_ && !shell_->unsavedWork().isEmpty());
}

void Workspace::confirmLeaving(std::function<void()> then, std::function<void()> stay) {
  if (embedsEngine()) {
    askBeforeStopping(this, *site_, shell_->unsavedWork(), std::move(then), std::move(stay));
  } else if (leavingNeedsConsent()) {
    auto* prompt = new Prompt(this, tr("Drop your edits?"), shell_->unsavedWork());
    prompt->addChoice(tr("Drop Edits"), std::move(then), "danger");
    prompt->open();
  } else {
    then();
  }
}

// Always as a copy: after a move, the file manager would delete the file.
void Workspace::dragEnterEvent(QDragEnterEvent* event) {
  if (!filesIn(*event->mimeData()).isEmpty()) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
  }
}

void Workspace::dropEvent(QDropEvent* event) {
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

}  // namespace daybook::console
