#include "views/features.h"

#include "views/access/access_pane.h"
#include "views/backup/backup_prompts.h"
#include "views/branches/branches_page.h"
#include "views/brokers/broker_card.h"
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
  addAccess(shell);
  addSubmitFile(shell);
  addIntakes(shell);
  addDefinitions(shell);
  addBackup(shell);
  OverviewPage& overview = addOverview(shell, monitors);
  addBusinessDay(shell, overview);
  addJobs(shell);
  addBrokers(shell, addMonitors(shell, monitors, stuck));
  addStuck(shell, stuck);
  addRegister(shell);
  addMasterFiles(shell);
  addJournal(shell);
  addDispatch(shell);
  addBranches(shell);
}

}  // namespace daybook::console
