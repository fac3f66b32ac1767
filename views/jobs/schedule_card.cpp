#include "views/jobs/schedule_card.h"

#include "models/jobs/job_tables.h"
#include "models/site/live_query.h"
#include "models/strings.h"
#include "views/widgets/controls.h"

namespace daybook::console {

Card* newScheduleCard(Shell& shell) {
  auto* schedules = new ScheduleTable(shell.site(), &shell);
  TableView* view = shell.newTable(*schedules, "schedules", Shell::tr("Schedules"));
  view->setEmptyText(Icon::clock, Shell::tr("No job runs daily"),
                     Shell::tr("A [job.NAME] section in site.toml adds one."));
  (new LiveQuery(shell.site(), view))->fill(schedules, protocol::ListSchedules{});

  const auto holding = [&](bool held, Command command, const QString& obstacle) {
    command.obstacle = [view, schedules, held, obstacle] {
      const protocol::ScheduleInfo* row = soleRow(*view, *schedules);
      return row != nullptr && row->held != held ? QString() : obstacle;
    };
    command.run = [&shell, view, schedules, held] {
      if (const protocol::ScheduleInfo* row = soleRow(*view, *schedules)) {
        shell.perform(protocol::HoldSchedule{row->name, held},
                      Shell::tr("%1 was not changed").arg(toQt(row->name)), [](protocol::Done) {});
      }
    };
    command.menu = Menu::jobs;
    command.group = 2;
    command.right = protocol::Right::operate;
    QAction* action = shell.addCommand(std::move(command));
    view->addAction(action);
    return buttonFor(action);
  };
  return new Card(Shell::tr("Schedules"), view,
                  {holding(true,
                           {.id = "jobs.hold_schedule",
                            .text = Shell::tr("Hold &Schedule"),
                            .short_text = Shell::tr("Hold"),
                            .summary = Shell::tr("Queue no more of this daily job")},
                           Shell::tr("Select a schedule that is not held")),
                   holding(false,
                           {.id = "jobs.release_schedule",
                            .text = Shell::tr("Release Sch&edule"),
                            .short_text = Shell::tr("Release"),
                            .summary = Shell::tr("Let this daily job be queued again")},
                           Shell::tr("Select a schedule that is held"))});
}

}  // namespace daybook::console
