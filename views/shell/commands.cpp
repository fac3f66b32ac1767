#include "views/shell/commands.h"

#include <QMenu>
#include <QMenuBar>

#include "views/theme/icons.h"
#include "views/theme/lettering.h"

namespace daybook::console {
namespace {

QList<QAction*> commandsIn(const QMenu& menu) {
  QList<QAction*> found;
  for (QAction* item : menu.actions()) {
    if (item->menu() != nullptr) {
      found += commandsIn(*item->menu());
    } else if (!item->isSeparator()) {
      found += item;
    }
  }
  return found;
}

void hideIfEmpty(QMenu& menu) {
  menu.menuAction()->setVisible(!commandsIn(menu).isEmpty());
  for (QMenu* submenu : menu.findChildren<QMenu*>()) {
    hideIfEmpty(*submenu);
  }
}

void insertCommand(QMenu& menu, const Command& command, QAction* action) {
  QList<QAction*> ends = menu.actions();
  ends.removeIf([](const QAction* item) { return !item->isSeparator(); });
  if (command.submenu.isEmpty()) {
    menu.insertAction(ends.at(command.group), action);
    return;
  }
  auto* submenu = menu.findChild<QMenu*>(command.submenu);
  if (submenu == nullptr) {
    submenu = new QMenu(command.submenu, &menu);
    submenu->setObjectName(command.submenu);
    submenu->setToolTipsVisible(true);
    menu.insertMenu(ends.at(command.group), submenu);
  }
  submenu->addAction(action);
}

}  // namespace

Commands::Commands(QMenuBar& bar) {
  for (const QString& title :
       {tr("&Site"), tr("&Monitors"), tr("&Business Day"), tr("&Transactions"), tr("&Dispatch"),
        tr("&Polling"), tr("&Jobs"), tr("&View"), tr("&Help")}) {
    QMenu* menu = bar.addMenu(title);
    menu->setToolTipsVisible(true);
    // Each ends a group. Qt hides those that part nothing.
    for (int group = 0; group < 5; ++group) {
      menu->addSeparator();
    }
    connect(menu, &QMenu::aboutToShow, this, [this] { refresh(); });
    menus_ << menu;
  }
}

QAction* Commands::add(QObject* owner, Command command) {
  auto* action = new QAction(iconFor(command.icon), command.text, owner);
  action->setObjectName(command.id);
  action->setShortcut(command.shortcut);
  action->setAutoRepeat(false);
  action->setData(
      static_cast<int>(command.icon == Icon::none ? Icon::chevron_right : command.icon));
  if (!command.short_text.isEmpty()) {
    action->setIconText(command.short_text);
  }
  connect(action, &QAction::triggered, owner, [obstacle = command.obstacle, run = command.run] {
    // Things may have changed since the last refresh.
    if (!obstacle || obstacle().isEmpty()) {
      run();
    }
  });

  QMenu* menu = menus_.at(static_cast<int>(command.menu));
  insertCommand(*menu, command, action);
  hideIfEmpty(*menu);
  refresh(entries_.emplace_back(Entry{action, std::move(command)}));
  return action;
}

QAction* Commands::find(const QString& id) const {
  const auto found = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.action && entry.command.id == id; });
  return found == entries_.end() ? nullptr : found->action.data();
}

void Commands::refresh(const Entry& entry) {
  const QString obstacle = entry.command.obstacle ? entry.command.obstacle() : QString();
  const QString tip = obstacle.isEmpty() ? entry.command.summary : obstacle;
  entry.action->setEnabled(obstacle.isEmpty());
  if (tip != entry.action->statusTip()) {
    entry.action->setStatusTip(tip);
    entry.action->setToolTip(plainToolTip(tip));
  }
}

void Commands::refresh() {
  std::erase_if(entries_, [](const Entry& entry) { return entry.action.isNull(); });
  for (const Entry& entry : entries_) {
    refresh(entry);
  }
  for (QMenu* menu : std::as_const(menus_)) {
    hideIfEmpty(*menu);
  }
}

QList<QAction*> Commands::all() const {
  QList<QAction*> actions;
  for (const QMenu* menu : menus_) {
    const bool first = menu == menus_.at(static_cast<int>(Menu::view));
    actions = first ? commandsIn(*menu) + actions : actions + commandsIn(*menu);
  }
  return actions;
}

}  // namespace daybook::console
