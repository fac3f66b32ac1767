#include "views/jobs/host_card.h"

#include "models/jobs/job_tables.h"
#include "models/site/live_query.h"
#include "models/strings.h"
#include "views/widgets/controls.h"

namespace daybook::console {

Card* newHostCard(Shell& shell) {
  auto* hosts = new HostTable(shell.site(), &shell);
  TableView* view = shell.newTable(*hosts, "hosts", Shell::tr("Warm hosts"));
  view->setEmptyText(Icon::cpu, Shell::tr("No library is loaded"),
                     Shell::tr("A library stays here from its first call on."));
  QObject::connect(&shell.site(), &LiveSite::ticked, hosts, &TableModel::tick);
  auto* query = new LiveQuery(shell.site(), view, LiveQuery::Repeat::always);
  QObject::connect(query, &LiveQuery::failed, hosts, &TableModel::fail);
  query->followCall(protocol::ListPrograms{}, [hosts](const auto& all) { hosts->show(all); });
  const auto replace = [&shell, view, hosts] {
    if (const HostRow* row = soleRow(*view, *hosts)) {
      const QString name = toQt(row->program);
      shell.perform(
          protocol::RecycleProgram{row->program},
          Shell::tr("The hosts of %1 were not replaced").arg(name), [&shell, name](protocol::Done) {
            shell.tell(Shell::tr("Each host of %1 is replaced once it is idle.").arg(name));
          });
    }
  };
  QAction* action = shell.addCommand(
      {.id = "jobs.replace",
       .menu = Menu::jobs,
       .group = 3,
       .text = Shell::tr("Re&place Hosts"),
       .short_text = Shell::tr("Replace"),
       .summary = Shell::tr("Load the library afresh, with new globals and connections"),
       .right = protocol::Right::operate,
       .obstacle =
           [view, hosts] {
             return soleRow(*view, *hosts) == nullptr ? Shell::tr("Select a warm host first")
                                                      : QString();
           },
       .run = replace});
  view->addAction(action);
  return new Card(Shell::tr("Warm hosts"), view, {buttonFor(action)});
}

}  // namespace daybook::console
