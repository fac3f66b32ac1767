#pragma once

#include <QStackedWidget>

#include "models/site/site_opener.h"
#include "views/shell/shell.h"
#include "views/welcome/welcome_page.h"

namespace daybook::console {

// What the window holds: the Welcome page, or the shell of one open site. It opens and leaves
// sites.
class Workspace : public QStackedWidget {
  Q_OBJECT

 public:
  Workspace(EngineHost& host, Commands& commands, Preferences& preferences);
  // Waits for an embedded engine to stop.
  ~Workspace() override;

  WelcomePage& welcome() { return *welcome_; }
  // These are null while no site is open.
  Shell* shell() const { return shell_.get(); }
  const LiveSite* site() const { return site_.get(); }
  // Whether it would stop an engine or lose edits.
  bool leavingNeedsConsent() const;

  // These leave the open site without a question.
  void openSite(const QString& folder);
  void openDemo();
  void leave();

  // These ask for what they need. A URL or a sample may be empty.
  void connectTo(const QString& url);
  void newSite();
  void newSiteFrom(const QString& sample);
  void restore();

  // Runs `then` once the user has agreed, or at once if that is not needed. `stay`, if given, is
  // offered as a way to keep the engine running.
  void confirmLeaving(std::function<void()> then, std::function<void()> stay = {});

 Q_SIGNALS:
  // With a title for the window.
  void siteChanged(const QString& title);
  // As the shell's.
  void alarmsChanged(daybook::console::Tone tone, const QString& worst, const QStringList& news);

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  bool embedsEngine() const;
  void beginOpening(const QString& folder, const QString& activity);
  void enter(const ReachedSite& reached);

  Commands& commands_;
  Preferences& preferences_;
  SiteOpener opener_;
  WelcomePage* welcome_;
  // The file from which the site that is opening was made.
  QString sample_;
  // Of the site that is open, or that was asked for last.
  QString folder_;
  std::unique_ptr<LiveSite> site_;
  std::unique_ptr<Shell> shell_;
};

}  // namespace daybook::console
