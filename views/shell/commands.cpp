#include "views/shell/commands.h"

#include <QMenu>
#include <QMenuBar>

#include "views/theme/icons.h"
#include "views/theme/lettering.h"

namespace daybook::console {

Commands::Commands(QMenuBar& bar) {
  for (const QString& title :
       {tr("&Site"), tr("&Monitors"), tr("&Business Day"), tr("&Transactions"), tr("&Dispatch"),
        tr("&Polling"), tr("&Jobs"), tr("&View"), tr("&Help")}) {
    QMenu* menu = bar.addMenu(title);
    menu->setToolTipsVisible(true);
    // Each ends a group. Qt hides those that part nothing.
    for (int group = 0; group < 4; ++group) {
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
  QList<QAction*> ends = menu->actions();
  ends.removeIf([](const QAction* item) { return !item->isSeparator(); });
  menu->insertAction(ends.at(command.group), action);
  menu->menuAction()->setVisible(true);
  refresh(entries_.emplace_back(Entry{action, std::move(command)}));
  return action;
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
    menu->menuAction()->setVisible(!std::ranges::all_of(menu->actions(), &QAction::isSeparator));
  }
}

QList<QAction*> Commands::all() const {
  QList<QAction*> actions;
  for (const QMenu* menu : menus_) {
    actions = menu == menus_.at(static_cast<int>(Menu::view)) ? menu->actions() + actions
                                                              : actions + menu->actions();
  }
  actions.removeIf([](const QAction* item) { return item->isSeparator(); });
  return actions;
}

}  // namespace daybook::console
