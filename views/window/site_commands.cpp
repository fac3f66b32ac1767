#include "views/window/site_commands.h"

#include "views/backup/restore_prompt.h"
#include "views/widgets/controls.h"

namespace daybook::console {

void addSiteCommands(Commands& commands, Workspace& workspace) {
  const auto choose_site = [&workspace] {
    choosePath(&workspace, Workspace::tr("Open a Site's Folder"), PathKind::folder,
               [&workspace](const QString& folder) {
                 workspace.confirmLeaving([&workspace, folder] { workspace.openSite(folder); });
               });
  };
  workspace.welcome().addStart(commands.add(
      &workspace, {.id = "site.new",
                   .text = Workspace::tr("&New Site…"),
                   .icon = Icon::plus_lg,
                   .shortcut = QKeySequence::New,
                   .summary = Workspace::tr("Start from a template, in a folder of your choice"),
                   .run = [&workspace] { workspace.newSite(); }}));
  workspace.welcome().addStart(commands.add(
      &workspace, {.id = "site.from_file",
                   .text = Workspace::tr("New Site from a &File…"),
                   .icon = Icon::file_earmark_spreadsheet,
                   .summary = Workspace::tr("Have a site made to fit your own CSV export"),
                   .run = [&workspace] { workspace.newSiteFrom({}); }}));
  workspace.welcome().addStart(commands.add(
      &workspace, {.id = "site.open",
                   .text = Workspace::tr("&Open Site…"),
                   .icon = Icon::folder2_open,
                   .shortcut = QKeySequence::Open,
                   .summary = Workspace::tr("Run a site's engine, or attach to the one that runs"),
                   .run = choose_site}));
  workspace.welcome().addStart(commands.add(
      &workspace, {.id = "site.connect",
                   .text = Workspace::tr("Conn&ect…"),
                   .icon = Icon::hdd_network,
                   .summary = Workspace::tr("Sign in to a site that runs on another machine"),
                   .run = [&workspace] { workspace.connectTo({}); }}));
  workspace.welcome().addStart(commands.add(
      &workspace,
      {.id = "site.demo",
       .text = Workspace::tr("Try the &Demo"),
       .icon = Icon::shop,
       .summary = Workspace::tr("A busy shop, with some trouble to mend. Nothing is kept"),
       .run = [&workspace] { workspace.confirmLeaving([&workspace] { workspace.openDemo(); }); }}));
  commands.add(&workspace,
               {.id = "site.restore",
                .group = 2,
                .text = Workspace::tr("&Restore…"),
                .summary = Workspace::tr("Put a backup in place of a site's database"),
                .obstacle = [&workspace] { return obstacleToRestore(workspace.site()); },
                .run = [&workspace] { workspace.restore(); }});
  commands.add(
      &workspace,
      {.id = "site.close",
       .group = 4,
       .text = Workspace::tr("&Close Site"),
       .shortcut = Workspace::tr("Ctrl+W"),
       .summary = Workspace::tr("Go back to the Welcome page"),
       .obstacle =
           [&workspace] {
             return workspace.site() != nullptr ? QString() : Workspace::tr("No site is open");
           },
       .run = [&workspace] { workspace.confirmLeaving([&workspace] { workspace.leave(); }); }});
  commands.add(&workspace, {.id = "site.quit",
                            .group = 4,
                            .text = Workspace::tr("&Quit"),
                            .shortcut = Workspace::tr("Ctrl+Q"),
                            .summary = Workspace::tr("Close this window"),
                            .run = [&workspace] { workspace.window()->close(); }});
}

}  // namespace daybook::console
