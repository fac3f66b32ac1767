#pragma once

#include <QFrame>

#include "models/site/live_site.h"
#include "views/widgets/label.h"

namespace daybook::console {

// The foot of the window: where the engine runs, the business day, the disk and who is acting.
class StatusLine : public QFrame {
  Q_DECLARE_TR_FUNCTIONS(StatusLine)

 public:
  explicit StatusLine(const LiveSite& site);

 private:
  Cell connection() const;
  void refresh();

  const LiveSite& site_;
  Label* connection_ = new Label({}, TextStyle::caption);
  Label* day_ = new Label({}, TextStyle::caption, Tone::muted);
  Label* disk_ = new Label({}, TextStyle::caption, Tone::muted);
  Label* caller_ = new Label({}, TextStyle::caption, Tone::muted);
};

}  // namespace daybook::console
