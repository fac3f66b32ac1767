#include "views/help/help_commands.h"

#include "engine/values/text.h"
#include "models/strings.h"
#include "views/help/help_window.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

void openHelp(QWidget* window, const QUrl& url) {
  auto* help =
      dynamic_cast<HelpWindow*>(window->findChild<QWidget*>("help", Qt::FindDirectChildrenOnly));
  (help != nullptr ? help : new HelpWindow(window))->turnTo(url);
}

void listShortcuts(const Commands& commands, QWidget* window) {
  QList<QAction*> keyed = commands.all();
  keyed.removeIf([](const QAction* action) { return action->shortcut().isEmpty(); });
  const std::array columns{newForm(), newForm()};
  for (qsizetype at = 0; at < keyed.size(); ++at) {
    columns.at(at * 2 < keyed.size() ? 0 : 1)
        ->addRow(new Label(keyed[at]->shortcut().toString(QKeySequence::NativeText),
                           TextStyle::body, Tone::muted),
                 new Label(keyed[at]->text().remove('&').remove(u'…')));
  }
  auto* prompt = new Prompt(window, Commands::tr("Keyboard shortcuts"));
  prompt->setFixedWidth(640);
  prompt->body().addLayout(across({{columns[0], 1}, {columns[1], 1}}, 24));
  prompt->cancelButton().setText(Commands::tr("Close"));
  prompt->open();
}

void tellAbout(QWidget* window) {
  Prompt::tell(window, Commands::tr("Daybook %1").arg(toQt(version())),
               Commands::tr("Posts a business's transactions exactly once, and shows "
                            "where each one is.\n\nBuilt with Qt %1 and Bootstrap Icons.")
                   .arg(qVersion()));
}

}  // namespace

void addHelpCommands(Commands& commands, QWidget* window,
                     std::function<std::optional<PageId>()> current_page) {
  const auto add = [&](Command command) {
    command.menu = Menu::help;
    commands.add(window, std::move(command));
  };
  add({.id = "help.page",
       .text = Commands::tr("Help for This &Page"),
       .icon = Icon::question_circle,
       .shortcut = Qt::Key_F1,
       .summary = Commands::tr("Read what this page shows, and what can be done on it"),
       .run = [window, page = std::move(current_page)] {
         openHelp(window, manual::topicOf(page()));
       }});
  add({.id = "help.manual",
       .text = Commands::tr("&Manual"),
       .icon = Icon::book,
       .summary = Commands::tr("Read or search the whole manual"),
       .run = [window] { openHelp(window, manual::frontPage()); }});
  const std::initializer_list<std::pair<QString, QString>> guides{
      {"operator", Commands::tr("&Operator's Guide")},
      {"supervisor", Commands::tr("&Supervisor's Guide")},
      {"support", Commands::tr("S&upport Guide")},
      {"administrator", Commands::tr("A&dministrator's Guide")}};
  for (const auto& [name, text] : guides) {
    const QUrl url = manual::chapter(name);
    add({.id = "help.guide." + name,
         .group = 1,
         .text = text,
         .icon = Icon::book,
         .summary = Commands::tr("Read it in the manual"),
         .run = [window, url] { openHelp(window, url); }});
  }
  add({.id = "help.shortcuts",
       .group = 2,
       .text = Commands::tr("&Keyboard Shortcuts"),
       .shortcut = Commands::tr("Ctrl+/"),
       .summary = Commands::tr("List every shortcut"),
       .run = [&commands, window] { listShortcuts(commands, window); }});
  add({.id = "help.about",
       .group = 2,
       .text = Commands::tr("&About Daybook"),
       .icon = Icon::info_circle,
       .run = [window] { tellAbout(window); }});
}

}  // namespace daybook::console
