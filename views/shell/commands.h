#pragma once

#include <QAction>
#include <QPointer>

#include <functional>

#include "engine/protocol/route.h"
#include "models/icon.h"

class QMenu;
class QMenuBar;

namespace daybook::console {

// From left to right. A menu shows only while it has a command.
enum class Menu { site, monitors, business_day, transactions, dispatch, polling, jobs, view, help };

struct Command {
  // The action's object name: "monitors.cancel".
  QString id;
  Menu menu = Menu::site;
  // 0 to 4. A line parts one group of a menu from the next.
  int group = 0;
  // The title of the submenu that it shares with others, if any.
  QString submenu;
  QString text;
  // For a button, if it differs.
  QString short_text;
  Icon icon = Icon::none;
  QKeySequence shortcut;
  // What it does, for its tooltip and the finder.
  QString summary;
  // Without this right, or while the engine is out of reach, it is disabled.
  protocol::Right right = protocol::Right::none;
  // Why else it cannot run now; empty if it can.
  std::function<QString()> obstacle;
  std::function<void()> run;
};

// Every command of the window. Each is one QAction, which serves the menu, buttons, context menus,
// the shortcut and the finder. Its status tip is its summary or, while it is disabled, the reason.
class Commands : public QObject {
  Q_DECLARE_TR_FUNCTIONS(Commands)

 public:
  explicit Commands(QMenuBar& bar);

  // The command lasts as long as its owner.
  QAction* add(QObject* owner, Command command);
  // Null if there is none.
  QAction* find(const QString& id) const;
  // Asks each command for its obstacle.
  void refresh();
  // The View menu first, since going somewhere is harmless. An action's data is its Icon.
  QList<QAction*> all() const;

 private:
  struct Entry {
    QPointer<QAction> action;
    Command command;
  };
  static void refresh(const Entry& entry);

  QList<QMenu*> menus_;
  std::vector<Entry> entries_;
};

}  // namespace daybook::console
