#include "views/shell/general_commands.h"

#include <QActionGroup>

#include "engine/values/text.h"
#include "models/strings.h"
#include "views/widgets/prompt.h"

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

void addHelpCommands(Commands& commands, QWidget* window) {
  const auto list_shortcuts = [&commands, window] {
    auto* prompt = new Prompt(window, Commands::tr("Keyboard shortcuts"));
    prompt->form().setVerticalSpacing(space::tight);
    for (const QAction* action : commands.all()) {
      if (!action->shortcut().isEmpty()) {
        prompt->form().addRow(new Label(action->shortcut().toString(QKeySequence::NativeText),
                                        TextStyle::body, Tone::muted),
                              new Label(action->text().remove('&')));
      }
    }
    prompt->cancelButton().setText(Commands::tr("Close"));
    prompt->open();
  };
  commands.add(window, {.id = "help.shortcuts",
                        .menu = Menu::help,
                        .text = Commands::tr("&Keyboard Shortcuts"),
                        .shortcut = QKeySequence::HelpContents,
                        .run = list_shortcuts});
  commands.add(window,
               {.id = "help.about",
                .menu = Menu::help,
                .text = Commands::tr("&About Daybook"),
                .icon = Icon::info_circle,
                .run = [window] {
                  Prompt::tell(
                      window, Commands::tr("Daybook %1").arg(toQt(version())),
                      Commands::tr("Posts a business's transactions exactly once, and shows "
                                   "where each one is.\n\nBuilt with Qt %1 and Bootstrap Icons.")
                          .arg(qVersion()));
                }});
}

}  // namespace daybook::console
