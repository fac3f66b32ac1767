#include "views/jobs/job_pane.h"

#include "models/jobs/job_tables.h"
#include "models/strings.h"

namespace daybook::console {

JobPane::JobPane(LiveSite& site)
    : Card(down({}, space::near)), site_(site), query_(new LiveQuery(site, this)) {
  name_->setMinimumHeight(28);
  job_ = boxed(down({across({name_, spring, state_}), story_, {output_, 1}}, space::near));
  job_->layout()->setContentsMargins(0, 0, 0, 6);
  layout()->addWidget(job_);
  layout()->addWidget(placeholder_);
  job_->hide();
  connect(query_, &LiveQuery::failed, story_, &QLabel::setText);
}

void JobPane::showJob(std::optional<ItemId> id) {
  if (std::exchange(id_, id) == id) {
    return;
  }
  job_->setVisible(id.has_value());
  placeholder_->setVisible(!id);
  state_->setCell({});
  story_->clear();
  output_->setPlaceholderText({});
  output_->clear();
  printed_.clear();
  if (id) {
    name_->setText(tr("Job %1").arg(number(*id)));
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
