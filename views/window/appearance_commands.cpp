#include "views/window/appearance_commands.h"

#include <QActionGroup>

#include "views/theme/theme.h"

namespace daybook::console {

void addAppearanceCommands(Commands& commands, Preferences& preferences, QWidget* window) {
  struct Choice {
    QString name;
    Appearance appearance;
    QString text;
  };
  const std::array choices{Choice{"system", Appearance::system, Commands::tr("&System Theme")},
                           Choice{"light", Appearance::light, Commands::tr("&Light Theme")},
                           Choice{"dark", Appearance::dark, Commands::tr("&Dark Theme")}};
  const auto* stored =
      std::ranges::find(choices, preferences.value("theme").toString(), &Choice::name);
  const Choice& chosen = stored == choices.end() ? choices.front() : *stored;
  applyTheme(chosen.appearance);

  auto* group = new QActionGroup(window);
  for (const Choice& choice : choices) {
    QAction* action = commands.add(window, {.id = "view." + choice.name,
                                            .menu = Menu::view,
                                            .group = 2,
                                            .text = choice.text,
                                            .run = [&preferences, choice] {
                                              preferences.set("theme", choice.name);
                                              applyTheme(choice.appearance);
                                            }});
    action->setCheckable(true);
    action->setChecked(&choice == &chosen);
    group->addAction(action);
  }
}

}  // namespace daybook::console
