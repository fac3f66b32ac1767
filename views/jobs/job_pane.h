#pragma once

#include <QPlainTextEdit>

#include "engine/protocol/jobs.h"
#include "models/site/live_query.h"
#include "views/widgets/card.h"
#include "views/widgets/controls.h"
#include "views/widgets/placeholder.h"

namespace daybook::console {

// One job: how it stands, what happened to it, and what it printed.
class JobPane : public Card {
  Q_DECLARE_TR_FUNCTIONS(JobPane)

 public:
  explicit JobPane(LiveSite& site);

  void showJob(std::optional<ItemId> id);

 private:
  void fill(const protocol::JobDetail& job);

  const LiveSite& site_;
  LiveQuery* query_;
  Label* name_ = new Label({}, TextStyle::strong);
  Label* state_ = new Label;
  Paragraph* story_ = new Paragraph({}, Tone::muted);
  QPlainTextEdit* output_ = outputBox("job-output", tr("Output"));
  QWidget* job_;
  Placeholder* placeholder_ =
      new Placeholder(Icon::cpu, tr("Select a job"), tr("See what it did, and what it printed."));
  std::optional<ItemId> id_;
  std::string printed_;
};

}  // namespace daybook::console
