#include "views/jobs/jobs_page.h"

#include "models/jobs/job_tables.h"
#include "models/strings.h"
#include "views/jobs/host_card.h"
#include "views/jobs/job_pane.h"
#include "views/jobs/run_job_prompt.h"
#include "views/jobs/schedule_card.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

using protocol::JobAction;
using protocol::JobState;

constexpr std::int64_t jobs_listed = 500;

bool allows(JobState state, JobAction action) {
  const bool queued = state == JobState::scheduled || state == JobState::waiting;
  if (action == JobAction::cancel) {
    return queued || state == JobState::held;
  }
  return action == JobAction::hold ? queued : state == JobState::held;
}

class JobsPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(JobsPage)

 public:
  explicit JobsPage(Shell& shell)
      : Page(PageId::jobs, tr("Jobs"), Icon::cpu),
        shell_(shell),
        jobs_(new JobTable(shell.site(), this)),
        view_(shell.newTable(*jobs_, "jobs", tr("Jobs"))),
        pane_(new JobPane(shell.site())) {
    setLayout(down({{sideBySide({{makeJobs(), 5}, {pane_, 4}}), 5},
                    {sideBySide({{newHostCard(shell), 5}, {newScheduleCard(shell), 4}}), 2}}));
    setFocusProxy(view_);
  }

  void reveal(const QStringList& subject) override {
    wanted_ = subject.first();
    view_->clearSelection();
    selectWanted();
  }

 private:
  QAction* add(int group, Command command) {
    command.menu = Menu::jobs;
    command.group = group;
    command.right = protocol::Right::operate;
    return shell_.addCommand(std::move(command));
  }

  QAction* addControl(JobAction action, Command command, const QString& obstacle) {
    command.obstacle = [this, action, obstacle] {
      const protocol::JobInfo* job = soleRow(*view_, *jobs_);
      return job != nullptr && allows(job->state, action) ? QString() : obstacle;
    };
    command.run = [this, action] {
      if (const protocol::JobInfo* job = soleRow(*view_, *jobs_)) {
        action == JobAction::cancel ? askToCancel(*job) : control({job->id, action});
      }
    };
    QAction* added = add(1, std::move(command));
    view_->addAction(added);
    addTool(buttonFor(added));
    return added;
  }

  void control(const protocol::ControlJob& request) {
    shell_.perform(request, tr("Job %1 was not changed").arg(number(request.id)),
                   [](const protocol::JobInfo& /*job*/) {});
  }

  void askToCancel(const protocol::JobInfo& job) {
    auto* prompt = new Prompt(
        &shell_, tr("Cancel job %1?").arg(number(job.id)),
        tr("This call of %1 is given up. That cannot be undone.").arg(toQt(job.program)));
    const QLineEdit* reason = prompt->addReason();
    prompt->cancelButton().setText(tr("Keep It"));
    prompt->addChoice(
        tr("Cancel Job"),
        [this, id = job.id, reason] {
          control({id, JobAction::cancel, reason->text().trimmed().toStdString()});
        },
        "danger");
    prompt->open();
  }

  Card* makeJobs() {
    addControl(JobAction::hold,
               {.id = "jobs.hold",
                .text = tr("&Hold Job"),
                .short_text = tr("Hold"),
                .summary = tr("Keep the job from running until it is released")},
               tr("Select a job that has not started"));
    addControl(JobAction::release,
               {.id = "jobs.release",
                .text = tr("Re&lease Job"),
                .short_text = tr("Release"),
                .summary = tr("Let a held job run")},
               tr("Select a job that is held"));
    addControl(JobAction::cancel,
               {.id = "jobs.cancel",
                .text = tr("&Cancel Job…"),
                .short_text = tr("Cancel…"),
                .summary = tr("Give the job up, on the record")},
               tr("Select a job that has not started"));
    QAction* run =
        add(0, {.id = "jobs.run",
                .text = tr("&Run Job…"),
                .shortcut = tr("Ctrl+J"),
                .summary = tr("Call a program, now or later"),
                .run = [this] {
                  const protocol::JobInfo* job = soleRow(*view_, *jobs_);
                  askToRunJob(shell_, job == nullptr ? protocol::RunJob()
                                                     : protocol::RunJob{job->program, job->param1,
                                                                        job->param2, job->queue});
                }});
    view_->addAction(run);
    addTool(buttonFor(run, "primary"));

    view_->setEmptyText(Icon::cpu, tr("No job has run yet"),
                        tr("Jobs ▸ Run Job calls a program, now or later."));
    connect(view_, &TableView::selectionMoved, this, [this] {
      const QList<int> rows = view_->selection();
      pane_->showJob(rows.size() == 1 ? std::optional(jobs_->at(rows.first()).id) : std::nullopt);
    });
    auto* query = new LiveQuery(shell_.site(), view_);
    connect(query, &LiveQuery::failed, jobs_, &TableModel::fail);
    query->followCall(protocol::ListJobs{.limit = jobs_listed},
                      [this](std::vector<protocol::JobInfo> jobs) { showJobs(std::move(jobs)); });
    return new Card(down({view_}));
  }

  void showJobs(std::vector<protocol::JobInfo> jobs) {
    const auto count = [&](JobState state) {
      return std::ranges::count(jobs, state, &protocol::JobInfo::state);
    };
    const Format& format = shell_.site().format();
    const QString counts =
        tr("%1 running, %2 to come")
            .arg(format.count(count(JobState::running)),
                 format.count(count(JobState::waiting) + count(JobState::scheduled) +
                              count(JobState::held)));
    subtitle().setText(std::ssize(jobs) < jobs_listed
                           ? counts
                           : tr("%1, of the latest %2").arg(counts, format.count(jobs_listed)));
    if (jobs_->state() != TableModel::State::ready && wanted_.isEmpty() && !jobs.empty()) {
      wanted_ = QString::number(number(jobs.front().id));
    }
    jobs_->update(std::move(jobs));
    selectWanted();
  }

  void selectWanted() {
    if (const int row = wanted_.isEmpty() ? -1 : jobs_->find(wanted_); row >= 0) {
      view_->selectOnly(row);
      wanted_.clear();
    }
  }

  Shell& shell_;
  JobTable* jobs_;
  TableView* view_;
  JobPane* pane_;
  // The id of a job to select as soon as the list has it.
  QString wanted_;
};

}  // namespace

void addJobs(Shell& shell) {
  shell.addPage(new JobsPage(shell));
}

}  // namespace daybook::console
