#include "views/features.h"

#include "views/backup/backup_prompts.h"
#include "views/brokers/broker_card.h"
#include "views/days/day_page.h"
#include "views/jobs/jobs_page.h"
#include "views/monitors/monitors_page.h"
#include "views/overview/overview_page.h"
#include "views/register/register_page.h"
#include "views/submit/submit_prompt.h"

namespace daybook::console {

void addFeatures(Shell& shell) {
  auto& monitors = *new MonitorControls(shell);
  auto& stuck = *new StuckCommands(shell);
  addSubmitFile(shell);
  addBackup(shell);
  OverviewPage& overview = addOverview(shell, monitors);
  addBusinessDay(shell, overview);
  addJobs(shell);
  addBrokers(shell, addMonitors(shell, monitors, stuck));
  addRegister(shell);
}

}  // namespace daybook::console
