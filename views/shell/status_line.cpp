#include "views/shell/status_line.h"

#include "models/strings.h"
#include "models/words.h"
#include "views/theme/lettering.h"
#include "views/widgets/layouts.h"

namespace daybook::console {

StatusLine::StatusLine(const LiveSite& site) : site_(site) {
  setLook(this, "footer");
  connection_->setObjectName("connection");
  connection_->setToolTip(plainToolTip(site.address()));
  setLayout(across({connection_, day_, spring, disk_, caller_}, 24));
  layout()->setContentsMargins(space::wide + 2, 4, space::margin, 4);
  connect(&site, &LiveSite::statusChanged, this, &StatusLine::refresh);
  refresh();
}

Cell StatusLine::connection() const {
  if (site_.sessionEnded()) {
    return {tr("Signed out since %1").arg(site_.format().second(site_.status().now)), Tone::warning,
            alarmIcon(Tone::warning)};
  }
  if (site_.stale()) {
    return {tr("Out of reach since %1").arg(site_.format().second(site_.status().now)),
            Tone::danger, alarmIcon(Tone::danger)};
  }
  QString text = tr("Live · attached to process %1").arg(site_.status().engine.pid);
  if (site_.place().hosting == Hosting::embedded) {
    text = tr("Live · engine in this window");
  } else if (site_.place().hosting == Hosting::demo) {
    text = tr("Live · demo in this window");
  } else if (site_.place().hosting == Hosting::remote) {
    text = tr("Live · %1").arg(site_.address());
  }
  return {text, Tone::muted, Icon::broadcast};
}

void StatusLine::refresh() {
  const protocol::Status& status = site_.status();
  const protocol::Caller& caller = site_.info().caller;
  connection_->setCell(connection());
  const protocol::DayStatus day = site_.dayInHand();
  day_->setText(tr("%1 · %2").arg(site_.format().fullDay(day.date), Words::state(day.state)));
  disk_->setText(tr("Disk %1 free").arg(site_.format().bytes(status.disk_free)));
  caller_->setText(tr("%1 · %2").arg(toQt(caller.name), toQt(nameOf(caller.role))));
}

}  // namespace daybook::console
