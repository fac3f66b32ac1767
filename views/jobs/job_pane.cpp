#include "views/jobs/job_pane.h"

#include <QFontDatabase>

#include "models/jobs/job_tables.h"
#include "models/strings.h"

namespace daybook::console {

JobPane::JobPane(LiveSite& site)
    : Card(down({}, space::near)), site_(site), query_(new LiveQuery(site, this)) {
  name_->setMinimumHeight(24);
  output_->setObjectName("job-output");
  output_->setAccessibleName(tr("Output"));
  output_->setReadOnly(true);
  output_->setTabChangesFocus(true);
  output_->setFrameShape(QFrame::NoFrame);
  QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  fixed.setPixelSize(12);
  output_->setFont(fixed);
  auto* lines = static_cast<QBoxLayout*>(layout());
  lines->addLayout(across({name_, spring, state_}));
  lines->addWidget(story_);
  lines->addWidget(output_, 1);
  connect(query_, &LiveQuery::failed, story_, &QLabel::setText);
  clear(tr("Output"));
}

void JobPane::clear(const QString& title) {
  name_->setText(title);
  state_->setCell({});
  story_->setText(id_ ? QString() : tr("Select a job to see what it did."));
  output_->setPlaceholderText({});
  output_->clear();
  printed_.clear();
}

void JobPane::showJob(std::optional<ItemId> id) {
  if (std::exchange(id_, id) == id) {
    return;
  }
  clear(id ? tr("Job %1").arg(number(*id)) : tr("Output"));
  if (id) {
    query_->followCall(protocol::ShowJob{*id},
                       [this](const protocol::JobDetail& job) { fill(job); });
  } else {
    query_->stop();
  }
}

void JobPane::fill(const protocol::JobDetail& job) {
  const auto line = [this](Instant at, const QString& what) {
    return tr("%1 · %2").arg(site_.format().moment(at, site_.status().now), what);
  };
  QStringList story{
      line(job.queued_at, job.schedule ? tr("Queued by the schedule %1").arg(toQt(*job.schedule))
                                       : tr("Queued by %1").arg(toQt(job.by)))};
  // The output must keep its room, however often the job was tried.
  for (const protocol::TimelineStep& step :
       std::span(job.timeline).last(std::min<std::size_t>(job.timeline.size(), 3))) {
    story << line(step.at, toQt(step.what));
  }
  story << toQt(job.why);
  story.removeAll(QString());
  name_->setText(tr("Job %1 · %2").arg(number(job.id)).arg(toQt(job.program)));
  state_->setCell(JobTable::stateOf(job));
  story_->setText(story.join('\n'));
  output_->setPlaceholderText(job.code ? tr("It printed nothing.")
                                       : tr("Its output shows here once a call has ended."));
  // Setting the same text again would lose the reader's place.
  if (std::exchange(printed_, job.output) != job.output) {
    output_->setPlainText(toQt(job.output));
  }
}

}  // namespace daybook::console
