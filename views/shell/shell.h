#pragma once

#include <QStackedWidget>

#include <map>

#include "models/concerns.h"
#include "models/finding_table.h"
#include "models/site/live_site.h"
#include "views/shell/commands.h"
#include "views/shell/page.h"
#include "views/widgets/table_view.h"

namespace daybook::console {

class ConcernBanner;
class Finder;
class Toast;

// The frame around an open site's pages, and all that a feature sees of the window. It lives as
// long as the site is open, and so does whatever is its child.
//
// A feature is a folder with one function, addSomething(Shell&), which views/features.cpp calls.
// That function adds the feature's page, commands, concerns and searches. views/register is a
// model.
class Shell : public QWidget {
  Q_OBJECT

 public:
  Shell(LiveSite& site, Commands& commands, Preferences& preferences);

  LiveSite& site() { return site_; }

  // Gives it a line in the sidebar, and a command in the View menu.
  void addPage(Page* page);
  QAction* addCommand(Command command);
  // For the banner. It is asked at every status, so it works from what it has at hand.
  void addConcerns(std::function<std::vector<Concern>()> source);
  // For the Ctrl+K finder.
  void addSearch(Search search);
  // Once every feature has been added.
  void start();

  // `key` names the table for good; `name` is for people.
  TableView* newTable(TableModel& model, const QString& key, const QString& name);
  // Call it when a selection has changed. Every status does it too.
  void refreshCommands() { commands_.refresh(); }

  // Has the banner ask for its concerns again.
  void showStatus();

  // A sentence on what leaving the site would lose; empty if nothing.
  const QString& unsavedWork() const { return unsaved_work_; }
  void setUnsavedWork(const QString& sentence) { unsaved_work_ = sentence; }

  bool hasPage(PageId id) const { return pages_.contains(id); }
  PageId currentPage() const;
  void go(const Place& place);

  // A result fades; a warning or an error stays until it is dismissed or replaced.
  void tell(const QString& text, Tone tone = Tone::plain);
  // Tells an error after `what`, such as "sales was not cancelled".
  OnError complaint(const QString& what);

  // Calls the engine for the user. `done` may tell the result; an error follows `failure`.
  template <class Operation, class Done>
  void perform(Operation operation, const QString& failure, Done done) {
    site_.call(
        this, std::move(operation),
        [this, done](auto response) {
          site_.refresh();
          done(std::move(response));
        },
        complaint(failure));
  }

 Q_SIGNALS:
  // The user wants this window to run the engine, in place of one that has gone.
  void reopenWanted();
  // Of the alarms that nobody has acknowledged: the worst one, with a plain tone for none, and
  // those that are new.
  void alarmsChanged(daybook::console::Tone tone, const QString& worst, const QStringList& news);
  void signInWanted();
  void leaveWanted();
  // The user has brought these files to the site, as by dropping them on the window.
  void filesOffered(const QStringList& paths);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  QWidget* makeFindButton();
  QWidget* makeSidebar();

  LiveSite& site_;
  Commands& commands_;
  Preferences& preferences_;
  std::map<PageId, Page*> pages_;
  std::vector<std::function<std::vector<Concern>()>> concern_sources_;
  QString unsaved_work_;
  QBoxLayout* page_buttons_ = down({}, 2);
  QStackedWidget* headers_ = new QStackedWidget;
  QStackedWidget* bodies_ = new QStackedWidget;
  ConcernBanner* banner_;
  QWidget* veil_;
  Toast* toast_;
  Finder* finder_;
};

}  // namespace daybook::console
