#include "views/features.h"

#include "views/access/access_page.h"
#include "views/backup/backup_prompt.h"
#include "views/branches/branches_page.h"
#include "views/days/day_page.h"
#include "views/definitions/definitions_page.h"
#include "views/dispatch/dispatch_page.h"
#include "views/jobs/jobs_page.h"
#include "views/journal/journal_page.h"
#include "views/masters/masters_page.h"
#include "views/monitors/monitors_page.h"
#include "views/overview/overview_page.h"
#include "views/register/register_page.h"
#include "views/stuck/stuck_page.h"
#include "views/submit/intake_prompt.h"
#include "views/submit/submit_prompt.h"

namespace daybook::console {

void addFeatures(Shell& shell) {
  auto& monitors = *new MonitorControls(shell);
  auto& stuck = *new StuckCommands(shell);
  OverviewPage& overview = addOverview(shell, monitors);
  addMonitors(shell, monitors, stuck);
  addBusinessDay(shell, overview);
  addSubmitFile(shell);
  addIntakes(shell);
  addStuck(shell, stuck);
  addRegister(shell);
  addDispatch(shell);
  addBranches(shell, overview);
  addJobs(shell);
  addMasterFiles(shell);
  addDefinitions(shell);
  addAccess(shell);
  addJournal(shell);
  addBackup(shell);
}

}  // namespace daybook::console
